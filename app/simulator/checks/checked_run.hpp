// A launch under `warpbook check`: its unoptimised code runs for the findings, memory is put back,
// and its optimised code runs for the results and the counts.
#pragma once

#include "simulator/machine/launch.hpp"

namespace warpbook::simulator {

// The same launch with other code and no observers. It ends an endless loop where it can be sure.
Launch withKernel(const Launch& launch, const Kernel& kernel, bool isRehearsal);

// Unoptimised code reads the clock through a call, so its waiting cannot be fast-forwarded.
bool waitsForClock(const Kernel& optimised);

// `unoptimised` may be the launch's own kernel. A footprint costs time, so it is made on request.
CheckedRun runChecked(const Launch& launch, const Kernel& unoptimised, bool wantsFootprint);

}  // namespace warpbook::simulator
