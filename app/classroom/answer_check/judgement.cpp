#include "classroom/answer_check/judgement.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/digest.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "classroom/answer_check/rewording.hpp"
#include "report/judge_keys.hpp"
#include "text/source_text.hpp"

namespace warpbook::answer_check {
namespace {

using report::Report;

// Of the simulator's virtual clock, so the same on every run: two million cycles for each launch.
constexpr int kLaunchBudgetMs = 1;
constexpr int kUnoptimisedBudgetMs = 50;

std::size_t numberIn(const std::string& text) { return std::strtoull(text.c_str(), nullptr, 10); }

// What the judge says in notes that are not for the reader.
struct Outline {
  std::vector<CaseResult> cases;         // in the usual order
  std::optional<CaseResult> lastRepeat;  // in another order
  std::size_t repeatedCase = 0;          // from 1
  std::size_t usualLaunches = SIZE_MAX;
  std::vector<JudgesArray> arrays;
  std::set<std::size_t> shapeLaunches;  // that only asked the answer for a launch's shape
};

void addCase(const std::vector<std::string>& arguments, Outline& outline) {
  CaseResult result{
      .inputs = arguments[0], .firstLaunch = numberIn(arguments[1]), .values = arguments[3]};
  const std::size_t schedule = numberIn(arguments[4]);
  if (schedule == kit::keys::kLowestFirst) return outline.cases.push_back(std::move(result));
  result.order = schedule == kit::keys::kHighestFirst ? "highest-first" : "shuffled";
  outline.usualLaunches = std::min(outline.usualLaunches, result.firstLaunch);
  outline.repeatedCase = numberIn(arguments[2]);
  outline.lastRepeat = std::move(result);
}

Outline takeOutline(Report& report) {
  Outline outline;
  for (const report::Note& note : report.notes) {
    const std::string& key = note.text.key;
    const std::vector<std::string>& arguments = note.text.arguments;
    if (key == kit::keys::kCaseBegins && arguments.size() == 5) {
      addCase(arguments, outline);
    } else if (key == kit::keys::kArray && arguments.size() == 3) {
      outline.arrays.push_back({arguments[0], numberIn(arguments[1]), numberIn(arguments[2])});
    } else if (key == kit::keys::kAsksShape && arguments.size() == 1) {
      outline.shapeLaunches.insert(numberIn(arguments[0]));
    }
  }
  std::erase_if(report.notes, [](const report::Note& note) {
    // An output that is partly unwritten shows as a wrong result.
    return note.text.key == kit::keys::kCaseBegins || note.text.key == kit::keys::kArray ||
           note.text.key == kit::keys::kAsksShape || note.topic == report::Note::Topic::UnusedRoom;
  });
  return outline;
}

// From 0.
std::size_t caseOf(std::size_t launch, const std::vector<CaseResult>& cases) {
  std::size_t index = cases.size() - 1;
  while (index > 0 && cases[index].firstLaunch > launch)
    --index;
  return index;
}

// A whole program can send an error of any name, and a reason goes into the table of marks.
bool isPlainName(const std::string& name) {
  constexpr std::size_t kLongestName = 60;
  return !name.empty() && name.size() <= kLongestName &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
         });
}

void fillCases(const Outline& outline, Judgement& judgement) {
  const std::vector<report::Launch>& launches = judgement.report.launches;
  std::vector<CaseResult>& cases = judgement.cases;
  for (std::size_t launch = 0; launch < std::min(launches.size(), outline.usualLaunches);
       ++launch) {
    CaseResult& its = cases[caseOf(launch, cases)];
    if (!outline.shapeLaunches.contains(launch)) {
      its.launches.push_back(launches[launch]);
    } else if (its.firstLaunch == launch && launch + 1 < launches.size()) {
      ++its.firstLaunch;
    }
  }
  for (CaseResult& result : cases) {
    result.outcome = {"judge.outcome.right"};
  }
}

// The list ends at the case that failed, which is shown as it ran then.
void endAtRepeat(CaseResult repeat, std::size_t number, Judgement& judgement) {
  const std::vector<report::Launch>& launches = judgement.report.launches;
  for (std::size_t launch = repeat.firstLaunch; launch < launches.size(); ++launch) {
    repeat.launches.push_back(launches[launch]);
  }
  judgement.cases.resize(std::clamp<std::size_t>(number, 1, judgement.cases.size()));
  judgement.cases.back() = std::move(repeat);
  if (judgement.reason == "wrong-result") judgement.reason = "order-dependent";
}

// Repeats that were right show nothing new, unless a warning leads to one.
void dropRepeats(std::size_t usualLaunches, Report& report) {
  const auto isOfRepeat = [&](const report::Finding& finding) {
    return finding.culprit && finding.culprit->launch >= usualLaunches;
  };
  if (usualLaunches < report.launches.size() && std::ranges::none_of(report.findings, isOfRepeat))
    report.launches.resize(usualLaunches);
}

void blameLastCase(Judgement& judgement) {
  const Report& report = judgement.report;
  CaseResult& last = judgement.cases.back();
  last.reason = judgement.reason;
  std::ranges::copy_if(report.verifications, std::back_inserter(last.wrong),
                       [](const auto& each) { return each.wrong > 0; });
  last.outcome = outcomeOf(last);
  judgement.shownCase = judgement.cases.size() - 1;
}

GoalResult measure(const course::Goal& goal, const Judgement& judgement, bool isCutShort) {
  GoalResult result{goal};
  if (goal.inCase > judgement.cases.size()) return result;
  const CaseResult& measured = judgement.cases[goal.inCase - 1];
  const auto wasCounted = [](const report::Launch& launch) { return launch.counts.has_value(); };
  if (measured.launches.empty() || !std::ranges::all_of(measured.launches, wasCounted))
    return result;
  if (isCutShort && goal.inCase == judgement.cases.size()) return result;
  const report::Counts total = totalOf(measured.launches);
  const std::uint64_t counted = countOf(total, goal.count);
  result.counted = counted;
  if (goal.count.ends_with("_sectors") || goal.count.ends_with("_wavefronts"))
    result.requests = countOf(total, goal.count.substr(0, goal.count.rfind('_')) + "_requests");
  result.met = judgement.reason.empty() && goal.allows(counted);
  return result;
}

// Where the requests are as cheap as can be, the cure is to make fewer.
std::string adviceKeyFor(const GoalResult& missed) {
  constexpr std::uint64_t kSectorsOfNeighbours = 4;
  const std::string& count = missed.goal.count;
  const std::uint64_t counted = missed.counted.value_or(0);
  if (count == "global_load_sectors" && counted <= kSectorsOfNeighbours * missed.requests)
    return "judge.missed.repeated_loads";
  if (count == "global_store_sectors" && counted <= kSectorsOfNeighbours * missed.requests)
    return "judge.missed.repeated_stores";
  if (count.ends_with("_wavefronts") && counted <= missed.requests)
    return "judge.missed.no_conflicts";
  return "judge.missed." + count;
}

// For an answer that is right in every case.
std::optional<report::Error> missedGoal(const course::Exercise& exercise,
                                        const std::vector<GoalResult>& goals) {
  for (const GoalResult& result : goals) {
    if (result.met) continue;
    const std::string number = std::to_string(result.goal.inCase);
    if (!result.counted) {
      return report::Error{
          .name = "could-not-run",
          .explanation = {"judge.no_such_case", {exercise.folder / "exercise.toml", number}},
          .couldNotRun = true};
    }
    return missedGoalError(result);
  }
  return std::nullopt;
}

// An order is not to blame for a run that was stopped from outside.
bool isInterrupted(const Report& report) {
  return report.error && (report.error->couldNotRun || report.error->name == "stopped" ||
                          report.error->name == "time-limit" || report.error->name == "killed");
}

}  // namespace

std::string reasonOf(const Report& report) {
  if (report.error && report.error->name == "endless") return report.error->name;
  const auto finding = std::ranges::find_if(report.findings, &report::Finding::isError);
  if (finding != report.findings.end()) return nameOf(finding->kind);
  if (report.error) return isPlainName(report.error->name) ? report.error->name : "garbled";
  std::string reason;
  for (const report::Verification& verification : report.verifications) {
    if (verification.wrong == 0 && verification.checked > 0) continue;
    if (verification.what.key == kit::keys::kInput) return "input-changed";
    reason = "wrong-result";
  }
  return reason;
}

report::Phrase outcomeOf(const CaseResult& result) {
  if (result.reason.empty()) return {"judge.outcome.right"};
  if (result.hasRightResult) return {"judge.outcome.right_with_finding"};
  if (result.reason != "wrong-result" || result.wrong.empty())
    return {"judge.reason." + result.reason, {result.reason}};
  const report::Verification& first = result.wrong.front();
  // A program's labels are compared too, so a share of all that it printed would mislead.
  return {
      first.what.key == "trial.output" ? "judge.outcome.differences" : "judge.outcome.some_wrong",
      {grouped(static_cast<std::int64_t>(first.wrong)),
       grouped(static_cast<std::int64_t>(first.checked))}};
}

report::Error missedGoalError(const GoalResult& missed) {
  const course::Goal& goal = missed.goal;
  const std::string number = std::to_string(goal.inCase);
  if (!missed.counted) {
    return {"inefficient",
            {goal.needsGpu() ? "judge.missed.wrong_on_gpu" : "judge.missed.uncounted", {number}}};
  }
  const bool isShort = *missed.counted < goal.atLeast;
  std::string key = adviceKeyFor(missed);
  if (!isShort && goal.count == "streams") key = "judge.missed.other";
  if (isShort && goal.count != "streams")
    key = goal.count == "launches" ? "judge.missed.too_few_launches" : "judge.missed.too_few";
  return {"inefficient",
          {key,
           {number, grouped(static_cast<std::int64_t>(*missed.counted)),
            grouped(static_cast<std::int64_t>(isShort ? goal.atLeast : goal.atMost))}}};
}

Seed gradingSeed(const course::Exercise& exercise, std::uint32_t number) {
  const std::uint64_t digest =
      Digest().add(std::to_string(number) + " ").add(readSource(exercise.solution)).value();
  return static_cast<Seed>(1 + digest % UINT32_MAX);
}

std::size_t largestAnswerTo(const course::Exercise& exercise) {
  return exercise.program ? kLargestProgramAnswer : kLargestAnswer;
}

void checkSize(const course::Exercise& exercise, const std::string& name,
               const std::string& answer) {
  if (answer.size() > largestAnswerTo(exercise))
    throw Problem("judge.too_large", {name, byteSize(largestAnswerTo(exercise))});
}

report::Job jobFor(const course::Exercise& exercise, const std::string& answer, Seed seed) {
  const std::string name = exercise.answerName();
  checkSize(exercise, name, answer);
  report::Job job{.lesson = exercise.lesson,
                  .recipe = {.root = exercise.root,
                             .hosts = {exercise.judge},
                             .modules = {name},
                             .sealed = true},
                  .values = {{std::string(kit::keys::kSeed), std::int64_t{seed}}},
                  .simulatedWatchdogMs = kLaunchBudgetMs,
                  .extras = {.checked = true},
                  .edits = exercise.headers};
  job.edits[name] = answer;
  return job;
}

report::Job unoptimised(report::Job job) {
  job.extras = {.unoptimised = true};
  job.simulatedWatchdogMs = kUnoptimisedBudgetMs;
  return job;
}

report::Job everyCase(report::Job job) {
  job.values[std::string(kit::keys::kEveryCase)] = 1;
  return job;
}

Judgement conclude(const course::Exercise& exercise, report::Report report) {
  Outline outline = takeOutline(report);
  std::ranges::stable_partition(report.findings, &report::Finding::isError);
  rewordFindings(exercise, outline.arrays, report.findings);
  rewordError(exercise, report);
  Judgement judgement{.report = std::move(report), .cases = std::move(outline.cases)};
  judgement.reason = reasonOf(judgement.report);
  if (!judgement.cases.empty()) fillCases(outline, judgement);
  const bool isCutShort = judgement.report.error && !outline.lastRepeat;
  for (const course::Goal& goal : exercise.goals) {
    judgement.goals.push_back(measure(goal, judgement, isCutShort));
  }
  if (!judgement.reason.empty() && !judgement.cases.empty()) {
    if (outline.lastRepeat && !isInterrupted(judgement.report))
      endAtRepeat(*outline.lastRepeat, outline.repeatedCase, judgement);
    blameLastCase(judgement);
  } else if (judgement.reason.empty()) {
    dropRepeats(outline.usualLaunches, judgement.report);
    judgement.report.error = missedGoal(exercise, judgement.goals);
    if (judgement.report.error) judgement.reason = judgement.report.error->name;
  }
  return judgement;
}

void renameAnswer(const course::Exercise& exercise, const std::string& name, Report& report) {
  const std::string old = exercise.answerName();
  const auto rename = [&](report::SourceLine& where) {
    if (where.file == old) where.file = name;
  };
  for (report::Finding& finding : report.findings) {
    rename(finding.where);
    if (finding.other) rename(*finding.other);
  }
  if (report.speed) {
    for (report::Slowdown& slowdown : report.speed->slowdowns) {
      rename(slowdown.where);
    }
    for (report::KernelSpeed& kernel : report.speed->kernels) {
      for (report::KernelSpeed::LineCost& cost : kernel.lines) {
        rename(cost.where);
      }
    }
  }
  if (report.program) {
    for (report::SourceFile& source : report.program->sources) {
      if (source.name == old) source.name = name;
    }
  }
  report.compilerWarnings = replaced(report.compilerWarnings, old, name);
  if (!report.error) return;
  rename(report.error->where);
  report.error->detail = replaced(report.error->detail, old, name);
}

}  // namespace warpbook::answer_check
