// The checks that are made as each launch, copy or fill runs, which may be long after its call.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// From now on.
void checkQueuedWork(Device& device);

}  // namespace warpbook::simulator
