#include "wording/program_summary.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "wording/summary.hpp"

namespace warpbook::wording {
namespace {

// `key` is how two keys begin, which end in "one" and "many".
std::string counted(const std::string& key, std::uint64_t number, const Strings& say) {
  return say(key + (number == 1 ? "one" : "many"), grouped(static_cast<std::int64_t>(number)));
}

// A library's kernel can have a name of a thousand characters: a::b::kernel<c, d> is cut to
// a::…::kernel<…>.
std::string shortened(const std::string& kernel) {
  constexpr std::size_t kLongestName = 70;
  if (kernel.size() <= kLongestName) return kernel;
  const std::size_t arguments = kernel.find('<');
  std::string name = kernel.substr(0, arguments);
  const std::size_t first = name.find("::");
  const std::size_t last = name.rfind("::");
  if (first != last) name.replace(first + 2, last - first - 2, "…");
  return arguments == std::string::npos ? name : name + "<…>";
}

}  // namespace

std::string programVerdict(const report::Report& report, const Strings& say) {
  const std::size_t errors = errorCount(report.findings);
  const std::size_t warnings = report.findings.size() - errors;
  const std::uint64_t launches = report.launches.size() + report.program->launchesOmitted;
  std::vector<std::string> parts;
  if (errors > 0) parts.push_back(counted("check.errors_", errors, say));
  if (report.error && (errors == 0 || report.error->name != "exit-status"))
    parts.push_back(verdictSummary(report, say));
  if (parts.empty() && !report.program->checked) parts.push_back(say("check.ran"));
  if (parts.empty())
    parts.push_back(launches == 0 ? say("check.no_launch")
                                  : counted("check.clean_", launches, say));
  if (warnings > 0) parts.push_back(counted("check.warnings_", warnings, say));
  if (report.program->checked && !report.notes.empty())
    parts.push_back(counted("check.notes_", report.notes.size(), say));
  return join(parts, say("check.separator"));
}

bool needsExplanation(const report::Report& report) {
  if (!report.error) return false;
  const report::Error& error = *report.error;
  return std::ranges::none_of(report.findings, [&](const report::Finding& finding) {
    return finding.isError() &&
           (error.name == "exit-status" || (error.name == "crash" && error.where == finding.where));
  });
}

std::string placeOf(const report::SourceLine& where) {
  return where.line == 0 ? "" : where.file + ":" + std::to_string(where.line);
}

std::string titleOf(const report::Finding& finding, const Strings& say) {
  const std::string key = "kind." + nameOf(finding.kind);
  return say.has(key) ? say(key) : nameOf(finding.kind);
}

std::string headingOf(const report::Finding& finding, const Strings& say) {
  return say(finding.isError() ? "check.error" : "check.warning", titleOf(finding, say),
             nameOf(finding.kind));
}

std::string otherSideOf(const report::Finding& finding, const Strings& say) {
  return say("other_side." + nameOf(finding.kind),
             placeOf(finding.other.value_or(report::SourceLine{})));
}

std::string countOf(const report::Finding& finding, const Strings& say) {
  return say("check.count", grouped(static_cast<std::int64_t>(finding.count)));
}

std::string describe(const report::LaunchGroup& group, const Strings& say) {
  report::Launch launch = group.launch;
  launch.kernel = shortened(launch.kernel);
  if (group.times == 1) return toString(launch);
  return say("check.repeated", toString(launch), grouped(static_cast<std::int64_t>(group.times)));
}

std::vector<CountLine> countLines(const report::LaunchGroup& group, const Strings& say) {
  std::vector<CountLine> lines;
  if (!group.launch.counts) return lines;
  const report::Counts& counts = *group.launch.counts;
  const auto add = [&](const char* what, std::uint64_t requests, const char* unit,
                       std::uint64_t cost) {
    if (requests == 0) return;
    const double each = static_cast<double>(cost) / static_cast<double>(requests);
    lines.push_back({say(what), counted("count.requests_", requests, say),
                     say("count.each", counted(unit, cost, say), significant(each, 2))});
  };
  add("count.global_loads", counts.globalLoadRequests, "count.sectors_", counts.globalLoadSectors);
  add("count.global_stores", counts.globalStoreRequests, "count.sectors_",
      counts.globalStoreSectors);
  add("count.shared_loads", counts.sharedLoadRequests, "count.wavefronts_",
      counts.sharedLoadWavefronts);
  add("count.shared_stores", counts.sharedStoreRequests, "count.wavefronts_",
      counts.sharedStoreWavefronts);
  add("count.global_atomics", counts.globalAtomicRequests, "count.sectors_",
      counts.globalAtomicSectors);
  add("count.shared_atomics", counts.sharedAtomicRequests, "count.wavefronts_",
      counts.sharedAtomicWavefronts);
  for (const auto& [name, count] : {std::pair("count.tensor", counts.tensorMultiplyAdds),
                                    std::pair("count.texture", counts.textureRequests)}) {
    if (count > 0)
      lines.push_back({say(name),
                       say(name + std::string("_work"), grouped(static_cast<std::int64_t>(count))),
                       ""});
  }
  if (counts.branches > 0) {
    lines.push_back(
        {say("count.branches"),
         say("count.run", grouped(static_cast<std::int64_t>(counts.branches))),
         say("count.divergent", grouped(static_cast<std::int64_t>(counts.divergentBranches)))});
  }
  return lines;
}

}  // namespace warpbook::wording
