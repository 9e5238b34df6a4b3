#include "simulator/checks/plain_accesses.hpp"

#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {
namespace {

class PlainAccess {
  using Plane = ShadowPage::Plane;

 public:
  PlainAccess(const Order& order, const Warp& warp, const Access& access, AccessRecord first)
      : order_(order),
        access_(access),
        first_(first),
        grain_(std::countr_zero(access.bytes)),
        turnStart_(access.space == Space::Shared ? 0 : order.turnStart()),
        barrier_(std::max(order.lastBarrier(warp), turnStart_)),
        gridBarrier_(order.gridBarrier()),
        knowsMore_(order.knowsMore(warp)),
        guardsOtherBlocks_(access.space != Space::Shared && order.isSpread()),
        reads_(access.direction == Direction::Load) {}

  // Of consecutive addresses, from that lane on. It does all of them or none.
  bool noteGroup(ShadowPage& page, std::uint64_t offset, int lane) const {
    const std::uint64_t cell = page.cellAt(offset);
    if (!fits(page, offset) || cell + Access::kGroup > page.cells() ||
        page.plane(Plane::FirstSignal) != nullptr)
      return false;
    std::uint32_t unordered = 0;
    for (const Plane plane : {Plane::Writes, Plane::First, Plane::Second}) {
      const AccessRecord* const records = page.plane(plane);
      if (records == nullptr) continue;
      for (int at = 0; at < Access::kGroup; ++at) {
        unordered |= precedes(records[cell + at], ownOf(lane + at)) ^ 1;
      }
    }
    if (unordered != 0) return false;
    AccessRecord* const records = page.need(reads_ ? Plane::First : Plane::Writes) + cell;
    for (int at = 0; at < Access::kGroup; ++at) {
      records[at] = ownOf(lane + at);
    }
    return true;
  }

  bool noteLane(ShadowPage& page, std::uint64_t offset, int lane) const {
    const std::uint64_t cell = page.cellAt(offset);
    const AccessRecord own = ownOf(lane);
    if (!fits(page, offset) || precedes(page.at(Plane::Writes, cell), own) == 0 ||
        page.at(Plane::FirstSignal, cell).moment != 0)
      return false;
    const AccessRecord first = page.at(Plane::First, cell);
    const AccessRecord second = page.at(Plane::Second, cell);
    const bool takesFirst = precedes(first, own) != 0;
    if (!reads_) {
      if (!takesFirst || precedes(second, own) == 0) return false;
      page.need(Plane::Writes)[cell] = own;
      return true;
    }
    const auto isHarmless = [&](AccessRecord record) {
      return record.act() == Act::Read || isOver(record) != 0;
    };
    if (!isHarmless(first) || !isHarmless(second) || (knowsMore_ && !takesFirst)) return false;
    if (takesFirst) {
      page.need(Plane::First)[cell] = own;
    } else if (guardsOtherBlocks_ && (order_.isForeign(first) || order_.isForeign(second))) {
      if (order_.isForeign(first)) page.need(Plane::Second)[cell] = own;
    } else if (isOver(second) != 0 || isFurther(own, first, second)) {
      page.need(Plane::Second)[cell] = own;
    }
    return true;
  }

 private:
  [[nodiscard]] bool fits(const ShadowPage& page, std::uint64_t offset) const {
    return page.grain() == grain_ && (offset & (access_.bytes - 1)) == 0;
  }

  [[nodiscard]] AccessRecord ownOf(int lane) const {
    return {first_.moment, first_.details + lane};
  }

  // These two give 1 or 0, with no branch.
  [[nodiscard]] std::uint32_t isOver(AccessRecord record) const {
    return std::uint32_t{record.moment - turnStart_ < barrier_ - turnStart_} |
           std::uint32_t{record.moment < gridBarrier_};
  }

  [[nodiscard]] std::uint32_t precedes(AccessRecord record, AccessRecord own) const {
    return isOver(record) | (std::uint32_t{record.moment - barrier_ <= order_.now() - barrier_} &
                             std::uint32_t{record.thread() == own.thread()});
  }

  const Order& order_;
  const Access& access_;
  AccessRecord first_;
  int grain_;
  Moment turnStart_;
  Moment barrier_;
  Moment gridBarrier_;
  bool knowsMore_;
  bool guardsOtherBlocks_;  // see RaceCheck::remember
  bool reads_;
};

}  // namespace

WARPBOOK_VECTORISED LaneMask notePlainAccess(const Order& order, const Warp& warp,
                                             const Access& access, AccessRecord ofFirstLane,
                                             std::uint64_t base, Shadow& shadow) {
  const PlainAccess plain(order, warp, access, ofFirstLane);
  LaneMask others = 0;
  for (int first = 0; first < kLanes; first += Access::kGroup) {
    const std::uint64_t start = access.addresses[first] - base;
    if (access.pattern == Access::Pattern::Consecutive &&
        plain.noteGroup(shadow[start >> ShadowPage::kBits], start, first))
      continue;
    forEachLane(access.lanes & ((1U << Access::kGroup) - 1) << first, [&](int lane) {
      const std::uint64_t offset = access.addresses[lane] - base;
      if (!plain.noteLane(shadow[offset >> ShadowPage::kBits], offset, lane))
        others |= kLaneBits[lane];
    });
  }
  return others;
}

}  // namespace warpbook::simulator
