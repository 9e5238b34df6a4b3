// Works out what is wrong with an address that failed its check, and which array was meant.
#pragma once

#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

// Leaves the lane and the direction to the caller.
BadAccess diagnose(const Warp& warp, Space space, std::uint64_t address, std::uint32_t bytes);

}  // namespace warpbook::simulator
