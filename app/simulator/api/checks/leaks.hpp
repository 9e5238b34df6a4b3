// Memory that a program, or a run of a lesson, has not freed by its end.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

void reportLeaks(Device& device);

}  // namespace warpbook::simulator
