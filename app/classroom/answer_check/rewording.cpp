#include "classroom/answer_check/rewording.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace warpbook::answer_check {
namespace {

constexpr std::string_view kStreamRace = "judge.finding.stream_race";

// The findings whose usual cure is in the host code. Here an array's size is never the mistake.
constexpr std::string_view kWithOwnWords[] = {"global_out_of_bounds_", "dynamic_out_of_bounds_",
                                              "no_dynamic_shared_", "unwritten_global"};

// The last of the arrays that the message names, if any.
const JudgesArray* nameArrays(const std::vector<JudgesArray>& arrays, report::Phrase& message) {
  const JudgesArray* named = nullptr;
  for (const report::Phrase::Place& place : message.places) {
    const auto found = std::find_if(arrays.rbegin(), arrays.rend(), [&](const JudgesArray& array) {
      return std::cmp_equal(place.where.line, array.line);
    });
    if (found == arrays.rend()) continue;
    named = &*found;
    message.arguments[place.argument] = "`" + named->name + "`";
  }
  return named;
}

// It has two launches, the array, the byte, and each launch's line in its kernel.
void rewordStreamRace(const std::string& answer, const JudgesArray& array,
                      report::Finding& finding) {
  std::vector<std::string>& arguments = finding.message.arguments;
  const auto lineAt = [&](std::size_t index) {
    const int line = std::stoi(arguments.at(index));
    return line > 0 ? report::SourceLine{answer, line} : report::SourceLine{};
  };
  finding.message.key = kStreamRace;
  arguments.at(3) = std::to_string(std::stoull(arguments.at(3)) / array.elementBytes);
  finding.where = lineAt(4);
  if (lineAt(5).line > 0) finding.other = lineAt(5);
}

void rewordFinding(const std::string& answer, const std::vector<JudgesArray>& arrays,
                   report::Finding& finding) {
  const JudgesArray* const array = nameArrays(arrays, finding.message);
  const std::string key = finding.message.key.substr(finding.message.key.find('.') + 1);
  if (std::ranges::any_of(kWithOwnWords, [&](auto start) { return key.starts_with(start); }))
    finding.message.key = "judge.finding." + replaced(key, "_unscaled_", "_guarded_");
  if (finding.other && finding.other->file != answer) finding.other.reset();
  if (finding.kind == report::FindingKind::InvalidLaunch) finding.where = {};
  if (key.starts_with("stream_race_") && array != nullptr)
    rewordStreamRace(answer, *array, finding);
}

}  // namespace

void rewordFindings(const course::Exercise& exercise, const std::vector<JudgesArray>& arrays,
                    std::vector<report::Finding>& findings) {
  std::vector<report::Finding> kept;
  std::set<std::string> racedFor;
  for (report::Finding& finding : findings) {
    // Only a copy to the host gets this warning. Here it is the judge's own reading of an output
    // that stayed poison, which shows as a wrong result.
    if (finding.kind == report::FindingKind::UninitializedRead && !finding.isError()) continue;
    rewordFinding(exercise.answerName(), arrays, finding);
    // Every pair of launches that share an array tells of the same mistake.
    if (finding.message.key != kStreamRace || racedFor.insert(finding.message.arguments[2]).second)
      kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
}

void rewordError(const course::Exercise& exercise, report::Report& report) {
  if (!report.error) return;
  report::Error& error = report.error.value();
  const bool inAnswer = error.where.file == exercise.answerName();
  if (error.name == "compile-error" && !inAnswer &&
      error.detail.find(exercise.judge) != std::string::npos) {
    error = {.name = "could-not-run",
             .explanation = {"judge.judge_does_not_compile", {exercise.judge}},
             .detail = error.detail,
             .couldNotRun = true};
  } else if (error.name == "compile-error") {
    const report::Phrase aboutMain{"cure.unmarked_function", {"main"}};
    if (error.explanation.key == "run.compile_error" || error.explanation == aboutMain)
      error.explanation = {"judge.compile_error"};
  } else if (error.name == "CUDA_ERROR_LAUNCH_TIMEOUT" || error.name == "cudaErrorLaunchTimeout") {
    error = {"endless", {"judge.endless"}};
  } else if (!inAnswer && !error.couldNotRun) {
    error.where = {};
    error.detail.clear();
  }
}

}  // namespace warpbook::answer_check
