#include "classroom/program_check/conduct.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "lexer/lexer.hpp"

namespace warpbook::program_check {
namespace {

using Kind = report::Activity::Kind;

// Each with the first line that has it.
std::map<std::string, report::SourceLine> namesUsedIn(const Answer& answer) {
  std::map<std::string, report::SourceLine> names;
  for (const report::SourceFile& file : answer) {
    int brackets = 0;
    for (const lexer::Token& token : lexer::tokensOf(file.text)) {
      brackets = token.text == "<" ? brackets + 1 : 0;
      if (token.kind == lexer::Kind::Name || brackets == 3)
        names.try_emplace(brackets == 3 ? "<<<" : std::string(token.text), file.name, token.line);
    }
  }
  return names;
}

std::optional<std::uint64_t> countOfKernels(const report::ProgramRun& run,
                                            const std::string& count) {
  if (run.launchesUngrouped > 0) return std::nullopt;
  report::Counts total;
  for (const report::LaunchGroup& group : run.launchGroups) {
    total += group.launch.counts.value_or(report::Counts{});
  }
  return countOf(total, count);
}

std::uint64_t countOfActivities(const report::Speed& speed, const std::string& count) {
  const Kind direction = count.ends_with("_to_device") ? Kind::CopyToDevice : Kind::CopyToHost;
  std::set<int> streams;
  std::uint64_t total = 0;
  for (const report::Activity& activity : speed.activities) {
    if (activity.kind == Kind::Kernel) streams.insert(activity.stream);
    if (activity.kind == direction) total += count.starts_with("bytes_") ? activity.bytes : 1;
  }
  return count == "streams" ? streams.size() : total;
}

}  // namespace

std::optional<report::Error> brokenRule(const course::ProgramTask& task, const Answer& answer) {
  const auto names = namesUsedIn(answer);
  for (const std::string& name : task.mustNotUse) {
    if (const auto found = names.find(name); found != names.end())
      return report::Error{"forbidden-call", {"trial.must_not_use", {name}}, "", found->second};
  }
  for (const std::string& name : task.mustUse) {
    if (!names.contains(name)) return report::Error{"missing-call", {"trial.must_use", {name}}};
  }
  return std::nullopt;
}

std::optional<std::uint64_t> countIn(const report::Report& report, const std::string& count) {
  if (std::ranges::count(course::kProgramCounts, count) == 0)
    return countOfKernels(*report.program, count);
  if (count == "launches") return report.launches.size() + report.program->launchesOmitted;
  if (!report.speed) return std::nullopt;
  const report::Speed& speed = *report.speed;
  if (count.ends_with("_us")) {
    const double copies = count == "modelled_busy_us" ? speed.copyMicroseconds : 0;
    const double time = std::ceil(speed.kernelMicroseconds + copies);
    return time > 0 && time < 1e15 ? std::optional<std::uint64_t>(time) : std::nullopt;
  }
  if (speed.activitiesOmitted > 0) return std::nullopt;
  return countOfActivities(speed, count);
}

}  // namespace warpbook::program_check
