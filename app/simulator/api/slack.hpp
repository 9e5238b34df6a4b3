// Managed and pinned memory comes in whole pages, so host code that runs a little past its end does
// not crash. Under the checks, the rest of the last page is marked, and looked at later.
#pragma once

#include "simulator/machine/device_memory.hpp"

namespace warpbook::simulator {

void markSlack(const Region& region);
void reportWrittenSlack(const Region& region);

}  // namespace warpbook::simulator
