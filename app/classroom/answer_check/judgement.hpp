// Judging an answer, in two pure steps around one run on the simulator:
//   conclude(exercise, runner.run(jobFor(exercise, answer), simulatorDevice(layout)))
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "course/exercise.hpp"
#include "report/report.hpp"

namespace warpbook::answer_check {

inline constexpr std::size_t kLargestAnswer = std::size_t{64} << 10;  // bytes
inline constexpr std::size_t kLargestProgramAnswer = std::size_t{256} << 10;

// Only a backstop: a runaway answer meets the simulator's budget long before, even under load.
inline constexpr std::chrono::seconds kTimeLimit{60};

std::size_t largestAnswerTo(const course::Exercise& exercise);

// Throws Problem if the answer is too large.
void checkSize(const course::Exercise& exercise, const std::string& name,
               const std::string& answer);

// Where the random inputs start from. An answer's own text has no part in it.
using Seed = std::uint32_t;

// For the window and `warpbook exercise`.
inline constexpr Seed kPracticeSeed = 0;

// For `grade --seed number`, and never the seed of practice. It comes from the exercise's solution,
// so it is the same on every computer, and known only to those who have that. Throws Problem.
Seed gradingSeed(const course::Exercise& exercise, std::uint32_t number);

// `answer` is UTF-8 with LF line ends. The answer, and so every finding and compiler error
// in it, is named exercise.answerName(). Throws as checkSize does.
report::Job jobFor(const course::Exercise& exercise, const std::string& answer,
                   Seed seed = kPracticeSeed);

// Findings come from an answer's unoptimised code, and results from its optimised code. This job
// takes results from the first, for an answer that can tell the two apart and shows the checks an
// empty kernel.
report::Job unoptimised(report::Job job);

// The same job, but it goes on after a case has failed. Its report is for creditOf.
report::Job everyCase(report::Job job);

inline constexpr const char* kUsualOrder = "lowest-first";

// One input and launch shape that the answer was tried on.
struct CaseResult {
  std::string inputs;                    // "n = 1,000": the same in every language
  std::vector<report::Launch> launches;  // with their counts
  std::size_t firstLaunch = 0;           // among the run's launches, as a Culprit counts them
  std::string reason;                    // as a Judgement's; empty if it passed
  report::Phrase outcome;                // a few words: "Right", "Data race"
  std::vector<report::Verification> wrong;
  std::string values = "random";  // or another pattern of kit::Values: "ties"
  // Or "highest-first" or "shuffled", if it was right with the lowest warps and blocks first and
  // failed so. Its launches are then those of that order.
  std::string order = kUsualOrder;
  // These are of a whole program. Of a hidden case, only the reason and the outcome are told.
  double weight = 1;
  bool hasRightResult = false;  // though it may have a finding
  bool isHidden = false;
  std::string inputExcerpt;
  std::string expectedExcerpt;
};

struct GoalResult {
  course::Goal goal;
  std::optional<std::uint64_t> counted;      // nothing unless its case ran to the end
  std::uint64_t requests = 0;                // that the sectors or wavefronts served; else 0
  bool met = false;                          // never while the answer is wrong
  bool isLeftOut = false;                    // it needs a GPU, and there was none
  std::string measuredOn;                    // the GPU's name
  std::optional<report::Error> couldNotRun;  // on that GPU
};

struct Judgement {
  report::Report report;          // final: report.passed() is the verdict
  std::vector<CaseResult> cases;  // of a kernel: up to the first that failed
  std::vector<GoalResult> goals;  // all of the exercise's
  // Empty for a PASS. Else the first that applies of "compile-error", "missing-kernel",
  // "signature", "endless", a finding's kind, another error's name, "input-changed",
  // "wrong-result", "order-dependent" and "inefficient".
  std::string reason;
  std::size_t shownCase = 0;  // the one that failed, or that a program's report is of
  std::optional<report::ProgramJob> shownJob;  // of a program: a run that the student may see
  std::optional<report::Phrase> forfeit;       // why a program that is partly right earns no points

  // Null if no one case is to blame.
  [[nodiscard]] const CaseResult* failedCase() const {
    return cases.empty() || cases[shownCase].reason.empty() ? nullptr : &cases[shownCase];
  }
};

// As a Judgement gives it, but for goals and orders.
std::string reasonOf(const report::Report& report);
report::Phrase outcomeOf(const CaseResult& result);
report::Error missedGoalError(const GoalResult& missed);

// Takes the runner's report of a job from jobFor, whatever went wrong in it.
Judgement conclude(const course::Exercise& exercise, report::Report report);

// For a reader whose file has another name than exercise.answerName().
void renameAnswer(const course::Exercise& exercise, const std::string& name,
                  report::Report& report);

}  // namespace warpbook::answer_check
