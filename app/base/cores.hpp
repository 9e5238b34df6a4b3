// How much work can run side by side.
#pragma once

#include <sched.h>

namespace warpbook {

// Those that this process may use, which under a scheduler are fewer than the computer's.
inline unsigned usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace warpbook
