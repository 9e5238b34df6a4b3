// Brings together the lanes that a shuffle, a vote or __syncwarp names in its mask. They may meet
// from different instructions of the same kind, and lanes that have exited are not waited for.
#pragma once

#include "simulator/machine/fault.hpp"
#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

inline const Row<LaneMask>& masksOf(const Warp& warp, const Instruction& collective) {
  return warp.row<LaneMask>(collective.sources[collective.sourceCount - 1]);
}

// Carries the instruction out if these lanes name no others.
bool exchangeIfAllPresent(Warp& warp, const Instruction& collective, LaneMask lanes);

// Does the same for the lanes that wait. False if none could go on.
bool releaseCollectives(Warp& warp);

// For a path that waits for lanes that can never come.
Fault stuckFault(Warp& warp, const Path& path);

}  // namespace warpbook::simulator
