// A launch under `warpbook check`: its unoptimised code runs for the findings, memory is put back,
// and its optimised code runs for the results and the counts.
#pragma once

#include "simulator/machine/launch.hpp"

namespace warpbook::simulator {

// A stretch of global memory that a launch read or wrote, and one line that did so.
struct Touch {
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
  Direction direction = Direction::Load;
  report::SourceLine where;
};

struct CheckedRun {
  // Its fault is among the findings already, unless it is a timeout or something unsupported.
  Outcome outcome;
  std::vector<report::Finding> findings;
  report::Counts counts;
  // In order of address. A stretch that was both read and written is there as written.
  std::vector<Touch> footprint;
};

// The same launch with other code and no observers. It ends an endless loop where it can be sure.
Launch withKernel(const Launch& launch, const Kernel& kernel, bool isRehearsal);

// Unoptimised code reads the clock through a call, so its waiting cannot be fast-forwarded.
bool waitsForClock(const Kernel& optimised);

// `unoptimised` may be the launch's own kernel. A footprint costs time, so it is made on request.
CheckedRun runChecked(const Launch& launch, const Kernel& unoptimised, bool wantsFootprint);

}  // namespace warpbook::simulator
