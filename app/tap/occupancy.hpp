// A launch's occupancy, from the toolkit's calculator and the kernel's real needs.
#pragma once

#include "report/events.hpp"
#include "tap/handles.hpp"

namespace warpbook::tap {

// Sends nothing for a launch that no device would accept, or if the device does not answer.
void reportOccupancy(const Kernel& kernel, const report::Launch& launch);

}  // namespace warpbook::tap
