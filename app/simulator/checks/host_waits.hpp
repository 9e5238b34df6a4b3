// Whether a launch waits for a flag that only the host can set.
#pragma once

#include "simulator/machine/launch.hpp"

namespace warpbook::simulator {

// It tries the launch out, as far as it has to, and puts memory back.
bool waitsForHost(const Launch& launch);

}  // namespace warpbook::simulator
