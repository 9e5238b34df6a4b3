// Launches a graph, by putting the work of each branch in a stream of its own. So two nodes with no
// path between them overlap on the clock, and race under a check, as two streams do.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

CUresult launchGraph(Device& device, CUgraphExec runnable, CUstream stream);

}  // namespace warpbook::simulator
