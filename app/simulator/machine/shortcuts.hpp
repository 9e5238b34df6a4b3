// Unoptimised code works out each address in many small steps, and again in every iteration of a
// loop. A shortcut joins those steps, and leaves out what would only give the same value again.
// Registers that anything else reads, and the nominal clock, are the same as without it.
#pragma once

#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

// After the nominal costs are known.
void addShortcuts(Kernel& kernel);

}  // namespace warpbook::simulator
