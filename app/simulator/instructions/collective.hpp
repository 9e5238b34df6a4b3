// What a check needs to know of shuffles.
#pragma once

#include <optional>

#include "simulator/machine/warp.hpp"

namespace warpbook::simulator {

bool isShuffle(const Instruction& instruction);

// The lane whose value this one gets. Nothing if that is out of range, and it keeps its own.
std::optional<int> shuffleSource(const Warp& warp, const Instruction& instruction, int lane);

}  // namespace warpbook::simulator
