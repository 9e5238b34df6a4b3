#include "simulator/api/speed/copy_slowdowns.hpp"

#include <algorithm>

#include "base/numbers.hpp"

namespace warpbook::simulator {
namespace {

using report::SlowdownKind;

constexpr std::size_t kMostHostRanges = 4096;
constexpr std::uint64_t kFewestRepeats = 3;
constexpr std::uint64_t kFewestPieces = 15;
constexpr std::uint64_t kLargestPiece = 32 << 10;

// Pinning costs about as much as one copy saves. So it pays for memory that is copied again, for
// copies that are meant to overlap, and for so much memory that malloc's page faults cost as much.
constexpr std::uint64_t kLeastPageableCopy = 64 << 10;
constexpr std::uint64_t kLeastBytesCopiedAgain = 4 << 20;
constexpr std::uint64_t kLeastBytesInStreams = 512 << 10;
constexpr std::uint64_t kLeastBytesCopiedOnce = 32 << 20;

std::string countText(std::uint64_t count) { return grouped(static_cast<std::int64_t>(count)); }

}  // namespace

void CopySlowdowns::Total::add(std::uint64_t moreBytes, Nanoseconds moreTime) {
  ++copies;
  bytes += moreBytes;
  time += moreTime;
}

// Without a kernel since the last such copy, the program is measuring the copies themselves.
void CopySlowdowns::addRepeat(Site& site, const Operation& copy, const HostRange& before,
                              Nanoseconds time) {
  const Purpose& purpose = *copy.purpose;
  if (!purpose.digest || *purpose.digest != before.digest || before.launches == launches_) return;
  if (before.cameBack) {
    site.roundTrips.add(purpose.bytes, time + before.time);
    if (startsOfRoundTrips_.size() < kMostHostRanges) startsOfRoundTrips_.insert(before.site);
    return;
  }
  // A copy that undoes a kernel's work is needed, and so is one that each round's timer includes.
  const bool wasThere = purpose.changesNothing ||
                        !device_.memory.near(before.onDevice).holds(before.onDevice, purpose.bytes);
  if (wasThere && purpose.stopwatchUses == site.stopwatchUsesAtLatest)
    site.resent.add(purpose.bytes, time);
}

void CopySlowdowns::add(const Operation& operation) {
  using Kind = report::Activity::Kind;
  const Purpose& purpose = *operation.purpose;
  if (purpose.kind == Kind::Kernel) ++launches_;
  const bool toDevice = purpose.kind == Kind::CopyToDevice;
  if (!toDevice && purpose.kind != Kind::CopyToHost) return;
  Site* const site = sites_.follow(operation.site);
  if (site == nullptr) return;

  const Nanoseconds time = operation.end - operation.start + purpose.hostCost;
  if (ranges_.size() == kMostHostRanges) ranges_.clear();
  const auto [range, isNew] = ranges_.try_emplace({purpose.onHost, purpose.bytes});
  if (toDevice && !isNew) addRepeat(*site, operation, range->second, time);
  range->second = {purpose.digest.value_or(0),
                   !toDevice,
                   purpose.onDevice,
                   time,
                   toDevice ? launches_ : range->second.launches,
                   operation.site};

  const bool followsAtOnce = site->all.copies > 0 && site->launchesAtLatest == launches_ &&
                             site->stopwatchUsesAtLatest == purpose.stopwatchUses;
  if (followsAtOnce && purpose.bytes <= kLargestPiece && site->hostAtLatest != purpose.onHost)
    site->pieces.add(purpose.bytes, time);
  if (purpose.pageable && purpose.bytes >= kLeastPageableCopy) {
    site->pageable.add(purpose.bytes, time);
    site->timeIfPinned += device_.hostTimes.pinnedCopy.of(purpose.bytes) + purpose.hostCost;
    site->pageableAgain += !isNew && site->launchesAtLatest != launches_ ? 1 : 0;
    site->asynchronous |= purpose.asynchronousCall;
    if (site->streams.size() < 2) site->streams.insert(operation.stream);
  }
  site->all.add(purpose.bytes, time);
  site->launchesAtLatest = launches_;
  site->stopwatchUsesAtLatest = purpose.stopwatchUses;
  site->hostAtLatest = purpose.onHost;
}

void CopySlowdowns::addPageable(const HostSite& where, const Site& site,
                                std::vector<report::Slowdown>& slowdowns) const {
  const Total& total = site.pageable;
  const bool inStreams =
      site.asynchronous && site.streams.size() > 1 && total.bytes >= kLeastBytesInStreams;
  const bool again = site.pageableAgain >= kFewestRepeats && total.bytes >= kLeastBytesCopiedAgain;
  const bool large = mindsSingleCopies_ && total.bytes >= kLeastBytesCopiedOnce;
  if ((!inStreams && !again && !large) || site.timeIfPinned >= total.time) return;
  slowdowns.push_back(worded(
      {SlowdownKind::PageableCopy,
       where,
       inStreams ? "pageable_in_streams" : "pageable",
       {where.call, byteSize(total.bytes), bandwidth(total.bytes, inMicroseconds(total.time)),
        bandwidth(total.bytes, inMicroseconds(site.timeIfPinned))},
       total.time,
       total.time - site.timeIfPinned}));
}

void CopySlowdowns::addSlowdowns(std::vector<report::Slowdown>& slowdowns) const {
  for (const auto& [where, site] : sites_) {
    const auto add = [&](const char* key, const Total& total, Nanoseconds time, Nanoseconds saved) {
      slowdowns.push_back(
          worded({SlowdownKind::RepeatedCopies,
                  where,
                  key,
                  {where.call, countText(total.copies), byteSize(total.bytes / total.copies)},
                  time,
                  saved}));
    };
    if (site.roundTrips.copies >= kFewestRepeats) {
      const Total& trips = site.roundTrips;
      add("round_trips", trips, trips.time + trips.time / trips.copies, trips.time);
    } else if (site.resent.copies >= kFewestRepeats) {
      add("resent", site.resent, site.all.time, site.resent.time);
    } else if (site.pieces.copies >= kFewestPieces) {
      const Nanoseconds moving = device_.hostTimes.pageableCopy.ofBytes(site.pieces.bytes);
      add("pieces", site.all, site.all.time, site.pieces.time - std::min(moving, site.pieces.time));
    } else if (!startsOfRoundTrips_.contains(where)) {
      addPageable(where, site, slowdowns);
    }
  }
}

}  // namespace warpbook::simulator
