// Managed and pinned memory comes in whole pages, so host code that runs a little past its end does
// not crash. Under the checks, the rest of the last page (its tail) is marked, and looked at later.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

bool hasCheckedPageTail(MemoryKind kind);
void markPageTail(const Region& region);
void reportWrittenPageTail(const Region& region);

}  // namespace warpbook::simulator
