#include "classroom/answer_check/summary.hpp"

#include <algorithm>

#include "base/numbers.hpp"

namespace warpbook::answer_check {
namespace {

std::string count(std::uint64_t number) { return grouped(static_cast<std::int64_t>(number)); }

std::string adviceOnMistake(const Judgement& judgement, const wording::Strings& say) {
  const report::Report& report = judgement.report;
  if (report.error && (judgement.reason == report.error->name || !hasError(report.findings)))
    return say(report.error->explanation);
  if (judgement.failedCase() == nullptr) return "";
  const CaseResult& failed = *judgement.failedCase();
  if (hasError(report.findings)) {
    if (report.error || !failed.wrong.empty() || judgement.reason == "leak") return "";
    return say(judgement.reason == nameOf(report::FindingKind::Race) ? "judge.lucky_race"
                                                                     : "judge.lucky");
  }
  if (judgement.reason == "input-changed")
    return say("judge.input_changed", failed.wrong.back().what.arguments.at(0));
  if (judgement.reason == "order-dependent") return say("judge.order_cure");
  return judgement.shownCase > 0 ? say("judge.later_case") : "";
}

}  // namespace

std::string headline(const Judgement& judgement, const wording::Strings& say) {
  if (judgement.reason.empty()) {
    const bool hasGoals = std::ranges::any_of(judgement.goals, &GoalResult::met);
    if (judgement.cases.size() == 1 && !hasGoals) return say("judge.outcome.right");
    return say(!hasGoals ? "judge.all_right" : "judge.right_and_efficient",
               count(judgement.cases.size()));
  }
  std::string what = say("judge.reason." + judgement.reason, judgement.reason);
  const auto isShort = [](const GoalResult& result) {
    return result.counted && *result.counted < result.goal.atLeast;
  };
  if (judgement.reason == "inefficient" && std::ranges::any_of(judgement.goals, isShort))
    return say("judge.short_of_a_goal");
  if (judgement.failedCase() == nullptr) return what;
  return say("judge.in_case", what, count(judgement.shownCase + 1));
}

std::string advice(const Judgement& judgement, const wording::Strings& say) {
  if (judgement.reason.empty()) return "";
  std::vector<std::string> sentences = {adviceOnMistake(judgement, say)};
  if (judgement.failedCase() != nullptr) {
    const CaseResult& failed = *judgement.failedCase();
    if (failed.order != kUsualOrder) {
      sentences.insert(sentences.begin(), say("judge.order." + failed.order));
      sentences.push_back(say("judge.order_launch", std::to_string(failed.firstLaunch + 1)));
    }
    if (failed.values != "random") sentences.push_back(say("judge.values." + failed.values));
  }
  if (judgement.forfeit) sentences.push_back(say(*judgement.forfeit));
  std::erase(sentences, "");
  return join(sentences, " ");
}

std::string describe(const CaseResult& result, const wording::Strings& say) {
  if (result.isHidden) return say("trial.hidden");
  if (result.launches.empty()) return result.inputs;
  std::string first = toString(result.launches.front());
  if (result.inputs.empty()) return first;
  return say(result.launches.size() == 1 ? "judge.case_line" : "judge.case_line_many",
             result.inputs, first, count(result.launches.size()));
}

std::string describe(const course::Goal& goal, const wording::Strings& say) {
  const char* key = goal.atMost == 0 ? "judge.goal_of_none" : "judge.goal";
  if (goal.atLeast > 0) key = goal.hasMost() ? "judge.goal_between" : "judge.goal_at_least";
  return say(key, say("judge.count." + goal.count, goal.count), count(goal.inCase),
             count(goal.atMost), count(goal.atLeast));
}

std::string countOf(const GoalResult& result, const wording::Strings& say) {
  if (result.isLeftOut) return say("judge.needs_gpu");
  if (!result.counted) return say("judge.not_counted");
  if (!result.measuredOn.empty())
    return say("judge.measured", count(*result.counted), result.measuredOn);
  if (result.requests == 0) return count(*result.counted);
  const double each = static_cast<double>(*result.counted) / static_cast<double>(result.requests);
  return say("count.each", count(*result.counted), significant(each, 2));
}

}  // namespace warpbook::answer_check
