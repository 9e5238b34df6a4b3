// Whether a copy or a fill can be done, and if not, what the student probably got wrong.
#pragma once

#include "simulator/api/state/extent.hpp"

namespace warpbook::simulator {

CUresult checkCopy(Device& device, End to, End from, Extent extent);
CUresult checkFill(Device& device, End to, Extent extent);

}  // namespace warpbook::simulator
