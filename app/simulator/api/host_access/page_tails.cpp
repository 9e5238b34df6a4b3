#include "simulator/api/host_access/page_tails.hpp"

#include <unistd.h>

#include <algorithm>
#include <span>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

std::span<std::byte> pageTailOf(const Region& region) {
  const std::uint64_t bytes = DeviceMemory::isPacked(region.start)
                                  ? DeviceMemory::kPackedMargin
                                  : roundUp(region.bytes, getpagesize()) - region.bytes;
  return {region.data + region.bytes, bytes};
}

}  // namespace

bool hasCheckedPageTail(MemoryKind kind) {
  return checking() && (kind == MemoryKind::Managed || kind == MemoryKind::Pinned);
}

void markPageTail(const Region& region) { std::ranges::fill(pageTailOf(region), kUnwritten); }

void reportWrittenPageTail(const Region& region) {
  const std::span<std::byte> tail = pageTailOf(region);
  const auto written =
      std::ranges::find_if(tail, [](std::byte each) { return each != kUnwritten; });
  if (written == tail.end()) return;
  const NearestAllocation place =
      nearestAllocation(region.start + region.bytes + (written - tail.begin()));
  reportFinding(
      {.kind = FindingKind::OutOfBounds,
       .where = lineAt(std::get<HostSite>(place.name)),
       .message = report::phraseOf("api.host_overran", {place.name, place.offset, place.bytes})});
}

}  // namespace warpbook::simulator
