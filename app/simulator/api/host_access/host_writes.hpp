// Which bytes of managed and pinned memory host code has written. The host writes without a call,
// so under the checks fresh memory holds a pattern, and what no longer does has been written.
#pragma once

#include "simulator/device/device_memory.hpp"

namespace warpbook::simulator {

// Of a new allocation.
void markUnwrittenByHost(DeviceMemory& memory, const Region& region);

// Brings the marks up to date, before device work looks at them.
void noticeHostWrites(DeviceMemory& memory);

}  // namespace warpbook::simulator
