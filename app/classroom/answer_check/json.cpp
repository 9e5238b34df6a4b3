#include "classroom/answer_check/json.hpp"

#include "classroom/answer_check/summary.hpp"
#include "report/codec.hpp"
#include "report/json.hpp"

namespace warpbook::answer_check {

std::string toJson(const course::Exercise& exercise, const Judgement& judgement,
                   const wording::Strings& say) {
  using report::codec::Json;
  const auto orNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json json = Json::parse(report::toJson(judgement.report, say));
  json["exercise"] = exercise.id;
  json["reason"] = orNull(judgement.reason);
  json["summary"] = headline(judgement, say);
  json["advice"] = advice(judgement, say);
  json["cases"] = Json::array();
  for (const CaseResult& result : judgement.cases) {
    json["cases"].push_back({{"inputs", result.inputs},
                             {"first_launch", result.firstLaunch},
                             {"values", result.values},
                             {"order", result.order},
                             {"passed", result.reason.empty()},
                             {"reason", orNull(result.reason)},
                             {"hidden", result.isHidden}});
  }
  json["goals"] = Json::array();
  for (const GoalResult& result : judgement.goals) {
    json["goals"].push_back({{"count", result.goal.count},
                             {"case", result.goal.inCase},
                             {"at_most", result.goal.hasMost() ? Json(result.goal.atMost) : Json()},
                             {"at_least", result.goal.atLeast},
                             {"counted", result.counted ? Json(*result.counted) : Json()},
                             {"met", result.met},
                             {"left_out", result.isLeftOut},
                             {"measured_on", orNull(result.measuredOn)}});
  }
  return report::codec::dump(json, 2);
}

}  // namespace warpbook::answer_check
