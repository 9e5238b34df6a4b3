#include "classroom/program_check/program_judge.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "classroom/program_check/conduct.hpp"
#include "classroom/program_check/outputs.hpp"

namespace warpbook::program_check {
namespace {

using answer_check::CaseResult;
using answer_check::GoalResult;
using answer_check::Judgement;
using report::Report;

constexpr int kTimedRuns = 3;
// With no kernels, a program that iterates until it converges never ends.
constexpr Milliseconds kPatienceWithoutKernels{5000};

// A program can send any error at all, so only these are told of a hidden case.
constexpr std::string_view kKnownErrors[] = {
    "crash",         "exit-status",  "time-limit",     "killed",      "memory-limit",
    "process-limit", "output-limit", "no-output-file", "unsupported", "could-not-run"};

bool stopsAllCases(const Report& report) {
  return report.error && report.error->name == "compile-error";
}

// Of a run that ended well, or that the checks stopped.
void verifyOutput(const course::ProgramTask& task, std::size_t number, const ReadyCase& ready,
                  Report& report) {
  if (report.error) return;
  report.verifications = {compareOutputs(report.output, ready.expected,
                                         task.cases[number].tolerance, task.ignoredLines)};
}

bool hasRightOutput(const Report& report) {
  return !report.verifications.empty() && report.verifications.front().wrong == 0;
}

class ProgramJudge {
 public:
  ProgramJudge(const course::Exercise& exercise, const std::vector<ReadyCase>& cases,
               const Answer& answer, const Setup& setup)
      : exercise_(exercise),
        task_(*exercise.program),
        cases_(cases),
        answer_(answer),
        setup_(setup) {}

  Judgement judge() {
    for (const course::Goal& goal : exercise_.goals) {
      judgement_.goals.push_back({.goal = goal, .isLeftOut = goal.needsGpu() && !setup_.gpu});
    }
    for (std::size_t number = 0; number < cases_.size(); ++number) {
      if (task_.cases[number].isOnGpu) continue;
      Report report = check(number);
      if (stopsAllCases(report)) return failWhole(std::move(report));
      addCase(number, std::move(report));
    }
    std::optional<report::Error> broken = brokenRule(task_, answer_);
    if (!broken && task_.needsKernels && isRightWithoutKernels())
      broken = {"not-on-gpu", {"trial.not_on_gpu"}};
    // A wrong output is the first thing to tell, as for a starter that has yet to make its calls.
    if (broken && rightCases_.size() < judgement_.cases.size()) {
      const report::Phrase why = broken->name == "not-on-gpu"
                                     ? report::Phrase{"trial.right_by_itself"}
                                     : broken->explanation;
      if (!rightCases_.empty()) judgement_.forfeit = why;
    } else if (broken) {
      judgement_.report.error = broken;
      judgement_.report.verifications.clear();
      return failWhole(std::move(judgement_.report));
    }
    if (judgement_.reason.empty()) judgeGoals();
    return std::move(judgement_);
  }

 private:
  [[nodiscard]] report::ProgramJob jobOf(std::size_t number) const {
    return jobFor(exercise_, answer_, number, cases_[number]);
  }

  [[nodiscard]] Report check(std::size_t number) const {
    report::ProgramJob job = jobOf(number);
    job.check = job.profile = true;
    Report report = runCase(exercise_, job, setup_.simulator, setup_);
    for (report::Finding& finding : report.findings) {
      if (std::ranges::count(task_.failingWarnings, nameOf(finding.kind)) > 0)
        finding.severity = report::Severity::Error;
    }
    std::ranges::stable_partition(report.findings, &report::Finding::isError);
    verifyOutput(task_, number, cases_[number], report);
    return report;
  }

  [[nodiscard]] CaseResult resultOf(std::size_t number, const Report& report) const {
    const course::ProgramCase& of = task_.cases[number];
    CaseResult result{.reason = answer_check::reasonOf(report),
                      .weight = of.weight,
                      .hasRightResult = hasRightOutput(report),
                      .isHidden = of.isHidden};
    if (!of.isHidden) {
      result.inputs = of.name;
      result.launches = report.launches;
      if (!report.error && !result.hasRightResult) result.wrong = report.verifications;
      result.inputExcerpt = excerptOf(cases_[number].input);
      result.expectedExcerpt = excerptOf(cases_[number].expected);
    } else if (report.error && result.reason == report.error->name &&
               std::ranges::count(kKnownErrors, result.reason) == 0) {
      result.reason = "crash";
    }
    result.outcome = answer_check::outcomeOf(result);
    return result;
  }

  void addCase(std::size_t number, Report report) {
    const CaseResult& result = judgement_.cases.emplace_back(resultOf(number, report));
    if (result.hasRightResult) rightCases_.push_back(number);
    for (GoalResult& goal : judgement_.goals) {
      if (goal.goal.inCase == number + 1 && !goal.goal.needsGpu() && !report.error)
        goal.counted = countIn(report, goal.goal.count);
    }
    const bool isFirstFailure = !result.reason.empty() && judgement_.reason.empty();
    const bool tellsMore = !result.reason.empty() && !result.isHidden &&
                           judgement_.cases[judgement_.shownCase].isHidden;
    if (number > 0 && !isFirstFailure && !tellsMore) return;
    judgement_.reason = result.reason;
    judgement_.shownCase = judgement_.cases.size() - 1;
    if (result.isHidden) {
      judgement_.report = {.device = report.device,
                           .error = report::Error{result.reason, {"trial.hidden_failed"}},
                           .program = report::ProgramRun{}};
      return;
    }
    report.compilerWarnings = report.program->compilerWarnings;
    report.output = excerptOf(report.output);
    if (!report.program->otherOutput.empty())
      report.output +=
          (task_.cases[number].outputFile.empty() ? "\n[stderr]\n" : "\n[stdout, stderr]\n") +
          excerptOf(report.program->otherOutput);
    judgement_.report = std::move(report);
    judgement_.shownJob = jobOf(number);
  }

  Judgement failWhole(Report report) {
    judgement_.reason = report.error->name;
    judgement_.report = std::move(report);
    judgement_.cases.clear();
    judgement_.shownCase = 0;
    return std::move(judgement_);
  }

  // One case may well have an output that needs no kernel, such as that of an empty input.
  [[nodiscard]] bool isRightWithoutKernels() const {
    Setup impatient = setup_;
    impatient.timeLimit = std::min(task_.timeLimit, kPatienceWithoutKernels);
    return std::ranges::all_of(rightCases_, [&](std::size_t number) {
      report::ProgramJob job = jobOf(number);
      job.trial->skipsKernels = true;
      Report report = runCase(exercise_, job, setup_.simulator, impatient);
      verifyOutput(task_, number, cases_[number], report);
      return hasRightOutput(report);
    });
  }

  // The least of a few times, each of a run whose output was right.
  void measure(GoalResult& goal) const {
    const std::size_t number = goal.goal.inCase - 1;
    report::ProgramJob job = jobOf(number);
    job.profile = true;
    goal.measuredOn = setup_.gpu->name;
    for (int run = 0; run < kTimedRuns; ++run) {
      Report report = runCase(exercise_, job, *setup_.gpu, setup_);
      verifyOutput(task_, number, cases_[number], report);
      const std::optional<std::uint64_t> time = countIn(report, goal.goal.count);
      if (!hasRightOutput(report) || !time) {
        goal.counted.reset();
        goal.couldNotRun = report.error && report.error->couldNotRun ? report.error : std::nullopt;
        return;
      }
      goal.counted = std::min(*time, goal.counted.value_or(*time));
    }
  }

  void judgeGoals() {
    for (GoalResult& goal : judgement_.goals) {
      if (goal.isLeftOut) continue;
      if (goal.goal.needsGpu()) measure(goal);
      goal.met = goal.counted && goal.goal.allows(*goal.counted);
      if (goal.met || !judgement_.reason.empty()) continue;
      judgement_.report.error = goal.couldNotRun.value_or(answer_check::missedGoalError(goal));
      judgement_.reason = answer_check::reasonOf(judgement_.report);
    }
  }

  const course::Exercise& exercise_;
  const course::ProgramTask& task_;
  const std::vector<ReadyCase>& cases_;
  const Answer& answer_;
  const Setup& setup_;
  Judgement judgement_;
  std::vector<std::size_t> rightCases_;
};

}  // namespace

Judgement judgeProgram(const course::Exercise& exercise, const std::vector<ReadyCase>& cases,
                       const Answer& answer, const Setup& setup) {
  return ProgramJudge(exercise, cases, answer, setup).judge();
}

Judgement judgeProgram(const course::Exercise& exercise, const std::string& answer,
                       answer_check::Seed seed, const Setup& setup) {
  report::Error error{"stopped", {"program.stopped"}};
  try {
    answer_check::checkSize(exercise, exercise.answerName(), answer);
    return judgeProgram(exercise, prepareCases(exercise, seed, setup),
                        {{exercise.answerName(), answer}}, setup);
  } catch (const Problem& problem) {
    error = {.name = "could-not-run", .explanation = problem.phrase(), .couldNotRun = true};
  } catch (const process::Abandoned&) {
    error.couldNotRun = false;
  }
  return {.report = {.device = setup.simulator, .error = error}, .reason = error.name};
}

}  // namespace warpbook::program_check
