#include "simulator/trace/traced_run.hpp"

#include <algorithm>

#include "simulator/checks/bounds.hpp"
#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/rollback.hpp"
#include "simulator/trace/tracer.hpp"

namespace warpbook::simulator {

report::Trace runTraced(const Launch& launch, const Kernel& unoptimised, std::uint64_t block) {
  // The trace's own block ends when the trace is full, but earlier ones must run to their end.
  const Kernel& kernel = block > 0 && waitsForClock(launch.kernel) ? launch.kernel : unoptimised;
  report::Trace trace{.block = block,
                      .launch = {{}, launch.grid, launch.block, launch.dynamicSharedBytes},
                      .symbol = launch.kernel.name,
                      .ending = report::Trace::Ending::Stopped};
  // As under a check, a bad access does not stop the launch.
  Spread oneCore;
  Findings ignored(kernel, oneCore);
  BoundsCheck bounds(ignored);
  Tracer tracer(trace, launch.kernel);
  Rollback rollback;
  Launch rehearsal = withKernel(launch, kernel, true);
  rehearsal.observers = {&bounds, &rollback, &tracer};
  run(rehearsal);
  rollback.restore(launch.memory);
  return trace;
}

}  // namespace warpbook::simulator
