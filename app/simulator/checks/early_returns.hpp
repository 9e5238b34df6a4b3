// Threads that stored something and then returned, while the rest of their block went on to a
// barrier. It does not wait for them, so it does not publish their stores. The compiler may even
// move such a store to the end of the kernel.
#pragma once

#include "simulator/checks/shadow.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

class EarlyReturns {
 public:
  void forget(const Block& block, Moment now) {
    warps_.assign(block.warps.size(), {.since = now});
    unpublished_.clear();
  }

  void store(const Warp& warp, LaneMask lanes) { warps_[warp.index].stored |= lanes; }

  // These lanes have passed on what they stored to others, who may take it to the barrier.
  void synchronize(const Warp& warp, LaneMask lanes, Moment now) {
    warps_[warp.index].stored &= ~lanes;
    if ((warp.live & ~lanes) == 0 && warps_[warp.index].stored == 0) warps_[warp.index].since = now;
  }

  void passBarrier(const Block& block, Moment now) {
    for (const Warp& warp : block.warps) {
      forEachLane(warps_[warp.index].stored & ~warp.live, [&](int lane) {
        unpublished_.resize(block.warps.size() * kLanes);
        unpublished_[warp.index * kLanes + lane] = warps_[warp.index].since;
      });
      warps_[warp.index] = {.since = now};
    }
  }

  [[nodiscard]] bool any() const { return !unpublished_.empty(); }
  // For an access of this block.
  [[nodiscard]] bool isUnpublished(AccessRecord record) const {
    const Moment since = unpublished_[record.thread()];
    return since != 0 && record.moment >= since && writes(record.act());
  }

 private:
  struct WarpState {
    LaneMask stored = 0;
    Moment since = 0;
  };

  std::vector<WarpState> warps_;
  std::vector<Moment> unpublished_;  // by thread: its stores from then on; 0 for none
};

}  // namespace warpbook::simulator
