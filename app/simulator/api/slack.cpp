#include "simulator/api/slack.hpp"

#include <unistd.h>

#include <algorithm>
#include <span>

#include "simulator/api/allocations.hpp"
#include "simulator/api/messages.hpp"

namespace warpbook::simulator {
namespace {

std::span<std::byte> slackOf(const Region& region) {
  const std::uint64_t bytes = DeviceMemory::isPacked(region.start)
                                  ? DeviceMemory::kPackedMargin
                                  : roundUp(region.bytes, getpagesize()) - region.bytes;
  return {region.data + region.bytes, bytes};
}

}  // namespace

void markSlack(const Region& region) { std::ranges::fill(slackOf(region), kUnwritten); }

void reportWrittenSlack(const Region& region) {
  const std::span<std::byte> slack = slackOf(region);
  const auto written =
      std::ranges::find_if(slack, [](std::byte each) { return each != kUnwritten; });
  if (written == slack.end()) return;
  const Whereabouts place = whereabouts(region.start + region.bytes + (written - slack.begin()));
  reportFinding(
      {.kind = FindingKind::OutOfBounds,
       .where = lineAt(std::get<HostSite>(place.name)),
       .message = report::phraseOf("api.host_overran", {place.name, place.offset, place.bytes})});
}

}  // namespace warpbook::simulator
