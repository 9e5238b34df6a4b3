// Calls and returns. Each routine has one set of registers, which only recursion has to save.
#pragma once

#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

inline constexpr std::uint32_t kDeepestCall = 4096;

// These move lanes of the running frame, and park them where they go on. A call throws Fault.
void call(Warp& warp, const Instruction& instruction, LaneMask lanes, std::uint32_t returnTo);
void leave(Warp& warp, LaneMask lanes);

// If not, the compiler knows how much stack the kernel needs, and a card gives it that much.
bool canRecurse(const Kernel& kernel);

}  // namespace warpbook::simulator
