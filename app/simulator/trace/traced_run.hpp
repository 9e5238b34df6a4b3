// Runs a launch as far as the end of one block, for the X-ray, and puts memory back.
#pragma once

#include "report/trace.hpp"
#include "simulator/machine/launch.hpp"

namespace warpbook::simulator {

// It has no steps if the launch stopped before that block began.
report::Trace runTraced(const Launch& launch, const Kernel& unoptimised, std::uint64_t block);

}  // namespace warpbook::simulator
