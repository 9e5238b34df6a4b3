#include "classroom/answer_check/points.hpp"

#include <algorithm>
#include <cmath>

#include "report/judge_keys.hpp"

namespace warpbook::answer_check {
namespace {

// Downwards, so that no FAIL is rounded up to full marks.
double inHundredths(double points) { return std::floor(points * 100 + 1e-6) / 100; }

// Goals that were left out count neither way.
double shareOfGoalsMet(const Judgement& judgement) {
  double all = 0;
  double met = 0;
  for (const GoalResult& result : judgement.goals) {
    all += result.isLeftOut ? 0 : result.goal.weight;
    met += result.met ? result.goal.weight : 0;
  }
  return all > 0 ? met / all : 0;
}

}  // namespace

Credit creditOf(const Judgement& judgement) {
  double all = 0;
  Credit weights;
  for (const CaseResult& result : judgement.cases) {
    all += result.weight;
    weights.rightCases += result.hasRightResult ? result.weight : 0;
    weights.cleanCases += result.reason.empty() ? result.weight : 0;
  }
  return all > 0 ? Credit{weights.rightCases / all, weights.cleanCases / all} : Credit{};
}

Credit creditOf(const Judgement& judgement, const report::Report& ofEveryCase, std::size_t cases) {
  const auto right = std::ranges::count(ofEveryCase.notes, kit::keys::kCaseIsRight,
                                        [](const report::Note& note) { return note.text.key; });
  const double share = std::min(1.0, static_cast<double>(right) / static_cast<double>(cases));
  const bool isClean = judgement.reason == "wrong-result" && !hasError(ofEveryCase.findings);
  return {share, isClean ? share : 0};
}

course::Points pointsFor(const course::Exercise& exercise, const Judgement& judgement,
                         const Credit& credit) {
  const course::Points& worth = exercise.points;
  if (judgement.reason.empty()) return worth;
  if (!exercise.givesPartialCredit || judgement.forfeit) return {};
  return {inHundredths(worth.cases * credit.rightCases),
          inHundredths(worth.noFindings * credit.cleanCases),
          inHundredths(worth.goals * shareOfGoalsMet(judgement))};
}

}  // namespace warpbook::answer_check
