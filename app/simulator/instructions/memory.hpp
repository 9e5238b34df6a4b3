// What the files of the load and store family share.
#pragma once

#include "simulator/instructions/instructions.hpp"

namespace warpbook::simulator {

// The general handlers, which also report faults.
void load(Warp& warp, const Instruction& instruction, LaneMask lanes);
void store(Warp& warp, const Instruction& instruction, LaneMask lanes);

// For a decoded instruction: a handler that moves a whole warp's values at once if there is one,
// and otherwise the general one.
Handler quickestLoad(const Instruction& instruction);
Handler quickestStore(const Instruction& instruction);

// cp.async and prefetch.
InstructionSet aheadRules();

}  // namespace warpbook::simulator
