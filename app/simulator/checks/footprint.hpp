// Which bytes of global memory a launch touched, for finding races between streams.
#pragma once

#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/shadow.hpp"

namespace warpbook::simulator {

// Appends those of one allocation, whose shadow starts at the address `base`.
void addFootprint(const Kernel& kernel, std::uint64_t base, const Shadow& shadow,
                  std::vector<Touch>& touches);

// Joins it to the last one if it can. `line` is in Kernel::lines.
void addTouch(const Kernel& kernel, const Touch& touch, std::uint32_t line,
              std::vector<Touch>& touches);

Direction directionOf(AccessRecord record);

}  // namespace warpbook::simulator
