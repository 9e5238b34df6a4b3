#include "simulator/api/speed/launch_slowdowns.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "simulator/api/clock/host_clock.hpp"
#include "simulator/api/host_access/migration.hpp"

namespace warpbook::simulator {
namespace {

// Launches whose arguments differ are likely to be parts of one job. Those that repeat theirs are
// steps of a computation, or are being timed.
constexpr std::size_t kManyArguments = 32;
constexpr std::uint64_t kFewestParts = 64;
constexpr std::uint64_t kFewestSteps = 128;
constexpr std::uint64_t kFewestWaits = 15;

}  // namespace

void SmallLaunches::add(const Operation& operation) {
  const Purpose& purpose = *operation.purpose;
  const bool followsStopwatch =
      std::exchange(stopwatchUsesAtLatest_, purpose.stopwatchUses) != purpose.stopwatchUses;
  if (purpose.kind != report::Activity::Kind::Kernel || operation.isOfGraph) return;
  Site* const site = sites_.follow(operation.site);
  if (site == nullptr) return;
  if (site->launches++ == 0) {
    site->kernel = operation.name;
    site->followsStopwatch = followsStopwatch;
  } else if (site->stopwatchUsesAtLatest != purpose.stopwatchUses) {
    ++site->timedSingly;
  }
  site->stopwatchUsesAtLatest = purpose.stopwatchUses;
  const Nanoseconds onDevice = operation.end - operation.start - purpose.migration;
  const Nanoseconds work = onDevice - std::min(onDevice, times_.kernelStart);
  site->time += std::max(onDevice, times_.launch);
  site->work += work;
  site->workOfCard += static_cast<double>(work) * operation.share / kWholeEngine;
  if (site->arguments.size() < kManyArguments) site->arguments.insert(purpose.digest.value_or(0));
}

void SmallLaunches::addSlowdowns(std::vector<report::Slowdown>& slowdowns) const {
  for (const auto& [where, site] : sites_) {
    const bool areParts = site.arguments.size() == kManyArguments;
    const bool areTimed = 2 * site.timedSingly > site.launches ||
                          (!areParts && (site.followsStopwatch || site.timedSingly > 0));
    const Nanoseconds work = site.work / site.launches;
    if (site.launches < (areParts ? kFewestParts : kFewestSteps) || areTimed ||
        work > times_.launch)
      continue;
    const Nanoseconds merged =
        times_.launch +
        (areParts ? std::max(work, static_cast<Nanoseconds>(site.workOfCard)) : site.work);
    slowdowns.push_back(
        worded({report::SlowdownKind::SmallLaunches,
                where,
                areParts ? "small_parts" : "small_steps",
                {site.kernel, grouped(static_cast<std::int64_t>(site.launches)),
                 duration(inMicroseconds(work)), duration(inMicroseconds(times_.launch))},
                site.time,
                site.time - std::min(merged, site.time)}));
  }
}

void NeedlessWaits::queued(const Operation& operation) {
  using Kind = report::Activity::Kind;
  const bool staysOnDevice = operation.purpose && (operation.purpose->kind == Kind::Kernel ||
                                                   operation.purpose->kind == Kind::Fill ||
                                                   operation.purpose->kind == Kind::CopyOnDevice);
  const std::optional<Wait> wait = std::exchange(wait_, std::nullopt);
  if (wait && staysOnDevice && wait->stream == operation.stream &&
      wait->stopwatchUses == stopwatchUses() && wait->hostFaults == hostFaultCount()) {
    if (Site* const site = sites_.follow(wait->site)) {
      // With no wait, the host would make the next launch while the last one runs.
      ++site->waits;
      site->time += times_.launch + wait->lastWork + times_.wakeUp;
      site->saved += std::min(times_.launch, wait->lastWork) + times_.wakeUp;
    }
  }
  if (!queued_) queued_ = {operation.stream};
  queued_->hostMayNeedIt |= operation.stream != queued_->stream || operation.runsHostCode ||
                            (operation.asynchronousCopy && !staysOnDevice);
}

void NeedlessWaits::ran(const Operation& operation, const Outcome& outcome) {
  if (!queued_) return;
  queued_->hostMayNeedIt |= operation.purpose->usesPinnedMemory || !outcome.output.empty();
  queued_->lastWork = operation.end - operation.start - operation.purpose->migration;
}

void NeedlessWaits::called() {
  const std::string call = Call::name();
  if (call.find("Free") != std::string::npos || call.ends_with("Query")) wait_.reset();
  if (!call.ends_with("Synchronize")) return;
  const std::optional<Queued> queued = std::exchange(queued_, std::nullopt);
  if (!queued || queued->hostMayNeedIt) return;
  wait_ = {Call::site(), queued->stream, queued->lastWork, stopwatchUses(), hostFaultCount()};
}

void NeedlessWaits::addSlowdowns(std::vector<report::Slowdown>& slowdowns) const {
  for (const auto& [where, site] : sites_) {
    if (site.waits < kFewestWaits) continue;
    slowdowns.push_back(worded({report::SlowdownKind::NeedlessSync,
                                where,
                                "needless_sync",
                                {where.call, grouped(static_cast<std::int64_t>(site.waits)),
                                 duration(inMicroseconds(site.saved / site.waits))},
                                site.time,
                                site.saved}));
  }
}

}  // namespace warpbook::simulator
