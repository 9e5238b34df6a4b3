// Runs a queued launch on the core, and then whatever its threads have launched.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// Under a check, this reports the findings and sets the operation's touches.
Outcome runWithChildren(Device& device, const Function& function, LaunchSettings& launch,
                        Operation& operation);

}  // namespace warpbook::simulator
