// Sizes at which the simulator can check a run that may have been made for a GPU.
#pragma once

#include "course/parameters.hpp"

namespace warpbook::course {

// Ever smaller values to try: the run's own if the simulator takes them, then a smaller problem on
// the same grid, and only then a smaller grid. A block keeps its shape, and a size its ragged end.
std::vector<Values> sizesToCheck(const Parameters& parameters, const Values& settings,
                                 DeviceKind device);

}  // namespace warpbook::course
