// The quick way to note a warp's plain loads or stores, for the lanes where barriers and a thread's
// own order settle everything. That is nearly every access of a correct kernel.
#pragma once

#include "simulator/checks/order.hpp"

namespace warpbook::simulator {

// Of three accesses that nothing orders, the two furthest apart are the least likely both to be
// ordered before a later one by a __syncwarp.
inline bool isFurther(AccessRecord candidate, AccessRecord first, AccessRecord second) {
  return (first.thread() ^ candidate.thread()) > (first.thread() ^ second.thread());
}

// `first` is lane 0's access, and `base` the address at which the shadow starts. Returns the lanes
// that need a closer look, whose cells it has left alone.
LaneMask notePlainAccess(const Order& order, const Warp& warp, const Access& access,
                         AccessRecord first, std::uint64_t base, Shadow& shadow);

}  // namespace warpbook::simulator
