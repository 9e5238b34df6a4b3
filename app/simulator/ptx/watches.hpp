// Works out which instructions of a routine give each of the student's variables its value.
#pragma once

#include <span>

#include "simulator/ptx/symbols.hpp"

namespace warpbook::simulator::ptx {

// Adds to Kernel::watches. `code` has an instruction for each statement, still in their order.
void addWatches(Symbols& symbols, std::uint32_t routine, std::span<const Instruction> code);

}  // namespace warpbook::simulator::ptx
