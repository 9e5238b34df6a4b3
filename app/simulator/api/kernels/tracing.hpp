// Makes the trace that report::kTraceVariable asks for.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// Call before each checked launch. `number` counts them from 0. A block beyond the grid stands for
// the last one. The file appears whole, and is empty if the launch stopped before that block.
void traceIfAsked(std::uint64_t number, Module& module, const KernelInfo& kernel,
                  const LaunchSettings& launch);

}  // namespace warpbook::simulator
