#include "simulator/checks/plain_accesses.hpp"

#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {

WARPBOOK_VECTORISED LaneMask notePlainAccess(const Order& order, const Warp& warp,
                                             const Access& access, AccessRecord ofFirstLane,
                                             std::uint64_t base, Shadow& shadow) {
  using Plane = ShadowPage::Plane;
  const int grain = std::countr_zero(access.bytes);
  const Moment turnStart = access.space == Space::Shared ? 0 : order.turnStart();
  const Moment barrier = std::max(order.lastBarrier(warp), turnStart);
  const bool knowsMore = order.knowsMore(warp);
  const bool reads = access.direction == Direction::Load;
  const auto isOver = [&](AccessRecord record) {
    return record.moment - turnStart < barrier - turnStart || record.moment == 0;
  };

  LaneMask others = 0;
  for (LaneMask left = access.lanes; left != 0; left &= left - 1) {
    const int lane = firstLane(left);
    const std::uint64_t offset = access.addresses[lane] - base;
    ShadowPage& page = shadow[offset >> ShadowPage::kBits];
    const std::uint64_t cell = page.cellAt(offset);
    const AccessRecord own{ofFirstLane.moment, ofFirstLane.details + lane};
    const auto isOwn = [&](AccessRecord record, std::uint32_t mask) {
      return record.moment >= barrier && ((record.details ^ own.details) & mask) == 0;
    };
    const auto precedes = [&](AccessRecord record) {
      return isOver(record) || isOwn(record, AccessRecord::kThreadMask);
    };
    if (page.grain() != grain || (offset & (access.bytes - 1)) != 0 ||
        !precedes(page.at(Plane::Writes, cell)) || page.at(Plane::FirstSignal, cell).moment != 0) {
      others |= kLaneBits[lane];
      continue;
    }
    const AccessRecord first = page.at(Plane::First, cell);
    const AccessRecord second = page.at(Plane::Second, cell);
    const auto isHarmless = [&](AccessRecord record) {
      return record.act() == Act::Read || isOver(record);
    };
    const bool takesFirst = isOver(first) || isOwn(first, AccessRecord::kThreadMask);
    if (!reads && precedes(first) && precedes(second)) {
      page.need(Plane::Writes)[cell] = own;
    } else if (!reads || !isHarmless(first) || !isHarmless(second) || (knowsMore && !takesFirst)) {
      others |= kLaneBits[lane];
    } else if (takesFirst) {
      page.need(Plane::First)[cell] = own;
    } else if (isOver(second) || isFurther(own, first, second)) {
      page.need(Plane::Second)[cell] = own;
    }
  }
  return others;
}

}  // namespace warpbook::simulator
