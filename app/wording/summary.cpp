#include "wording/summary.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/numbers.hpp"
#include "report/fields.hpp"

namespace warpbook::wording {
namespace {

// A rate over fewer bytes says only how long a call takes to start.
constexpr std::uint64_t kFewestBytesForRate = 64 << 10;

std::string count(std::uint64_t number) { return grouped(static_cast<std::int64_t>(number)); }

}  // namespace

std::string verdictSummary(const report::Report& report, const Strings& say) {
  if (report.error) {
    const std::string key = "error_name." + report.error->name;
    return say.has(key) ? say(key) : report.error->name;
  }
  std::uint64_t checked = 0;
  std::uint64_t wrong = 0;
  for (const report::Verification& verification : report.verifications) {
    checked += verification.checked;
    wrong += verification.wrong;
  }
  if (wrong > 0) return say("verdict.some_wrong", count(wrong), count(checked));
  if (report.findings.empty()) return say("verdict.all_match", count(checked));
  const std::size_t errors = errorCount(report.findings);
  if (errors > 0) return say("checks.errors", count(errors));
  return say("checks.warnings", say("verdict.all_match", count(checked)),
             count(report.findings.size()));
}

std::string describe(const report::Verification& verification, const Strings& say) {
  return say(verification.tolerance == 0 ? "verdict.exact" : "verdict.within",
             say(verification.what), count(verification.checked), count(verification.wrong),
             significant(verification.tolerance, 1));
}

std::string describe(const report::Verification::Mismatch& mismatch, const Strings& say) {
  return say(mismatch.where.key == "trial.place" ? "trial.mismatch" : "verdict.mismatch",
             say(mismatch.where), say(mismatch.expected), say(mismatch.actual));
}

std::string describe(const report::SourceLine& line) {
  if (line.line == 0) return "";
  return Path(line.file).filename().string() + ":" + std::to_string(line.line);
}

std::string describe(const report::Device& device, const Strings& say) {
  const bool isGpu = device.kind == report::DeviceKind::Gpu;
  if (!device.host.empty())
    return say(isGpu ? "via.gpu" : "via.simulator", device.name, device.host);
  if (isGpu) return say("device.gpu", device.name);
  std::string name = replaced(device.name, "Simulator (", say("profiles.simulator") + " (");
  name = replaced(name, " profile", " " + say("profiles.profile"));
  return replaced(name, "never measured", say("profiles.never_measured"));
}

std::string originOf(report::Clock clock, const report::Device& device, const Strings& say) {
  if (clock == report::Clock::Processor) return say("origin.processor");
  if (!device.profile.empty()) return say("origin.chosen_card", describe(device, say));
  return say(device.kind == report::DeviceKind::Gpu ? "origin.gpu" : "origin.simulator",
             device.name);
}

std::string nameOf(report::Phase phase, const Strings& say) {
  return say("phase." +
             std::string(report::kNames<report::Phase>[static_cast<std::size_t>(phase)]));
}

std::string timeOf(const report::Call& call, const Strings& say) {
  const std::string time = duration(call.microseconds);
  return call.clock == report::Clock::Processor ? say("report.on_processor", time) : time;
}

std::string timeWithSpread(const report::Timing& timing) {
  const std::string time = duration(timing.microseconds);
  return timing.samples > 1 ? time + " ± " + duration(timing.spread) : time;
}

std::string timingDetails(const report::Timing& timing, const Strings& say) {
  std::vector<std::string> parts;
  if (timing.bytes > 0) parts.push_back(byteSize(timing.bytes));
  if (timing.bytes >= kFewestBytesForRate)
    parts.push_back(bandwidth(timing.bytes, timing.microseconds));
  if (timing.samples > 1)
    parts.push_back(
        say(timing.careful ? "tools.careful_median" : "phase.median", grouped(timing.samples)));
  if (timing.samples == 1 && timing.careful) parts.push_back(say("tools.cold"));
  return join(parts, ", ");
}

std::string originOf(const report::Figure& figure, const report::Device& device,
                     const Strings& say) {
  if (!figure.recorded.empty()) return say(figure.recorded);
  if (!figure.sampled.empty()) return say(figure.sampled);
  return figure.deviceTime ? originOf(report::Clock::Device, device, say) : "";
}

std::string describe(const report::Values& values) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : values) {
    assignments.push_back(name + "=" + report::toString(value));
  }
  return join(assignments, " ");
}

std::string describeChanges(const report::Values& values, const report::Values& others) {
  report::Values changed = values;
  std::erase_if(changed, [&](const auto& entry) { return std::ranges::count(others, entry) > 0; });
  return describe(changed);
}

std::string describeSample(const report::Report& report, const Strings& say) {
  if (!report.sampled) return "";
  const report::SampledRun& sampled = *report.sampled;
  const std::string small = describeChanges(report.values, sampled.values);
  const std::string large = describeChanges(sampled.values, report.values);
  if (sampled.error) return say("sampled.failed", small, large, say(sampled.error->explanation));
  return say(report.failed() ? "sampled.not_verified" : "sampled.about", small, large);
}

std::string originOf(const report::Measurement& point, const Strings& say) {
  if (point.verifiedValues.empty()) return originOf(report::Clock::Device, point.device, say);
  return say("sampled.verified_with", describeChanges(point.verifiedValues, point.values));
}

std::string percentOf(const report::Occupancy& occupancy) {
  const int most = std::max(1, occupancy.mostWarps);
  return std::to_string((100 * occupancy.warps() + most / 2) / most) + "%";
}

std::vector<std::pair<std::string, int>> limitsOf(const report::Occupancy& occupancy) {
  const auto [warps, registers, sharedMemory, blocks] = occupancy.limits;
  return {{"occupancy.warps", warps},
          {"occupancy.registers", registers},
          {"occupancy.shared", sharedMemory},
          {"occupancy.blocks", blocks}};
}

std::string describe(const report::Occupancy& occupancy, const Strings& say) {
  std::vector<std::string> binding;
  for (const auto& [key, blocks] : limitsOf(occupancy)) {
    if (blocks == occupancy.blocks) binding.push_back(say(key));
  }
  return say("occupancy.summary", grouped(occupancy.blocks), grouped(occupancy.warps()),
             grouped(occupancy.mostWarps), percentOf(occupancy),
             join(binding, say("occupancy.and")));
}

const report::Launch* mainLaunch(const report::Report& report) {
  const auto found = std::ranges::max_element(report.launches, {}, [](const report::Launch& each) {
    return threadsOf(each) * each.grid[0] * each.grid[1] * each.grid[2];
  });
  return found != report.launches.end() ? &*found : nullptr;
}

const report::Occupancy* mainOccupancy(const report::Report& report) {
  if (report.launches.empty()) return nullptr;
  const report::Launch& launch = *mainLaunch(report);
  for (const report::Occupancy& occupancy : report.occupancies) {
    if (occupancy.kernel == launch.kernel && occupancy.threads == report::threadsOf(launch))
      return &occupancy;
  }
  return nullptr;
}

std::vector<std::string> launchLines(const report::Report& report) {
  std::vector<std::string> lines;
  for (auto first = report.launches.begin(); first != report.launches.end();) {
    const auto last = std::find_if(first, report.launches.end(),
                                   [&](const auto& next) { return next != *first; });
    lines.push_back(toString(*first) + (last - first > 1 ? " × " + grouped(last - first) : ""));
    first = last;
  }
  return lines;
}

}  // namespace warpbook::wording
