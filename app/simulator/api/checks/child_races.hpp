// Races of the work that a kernel launches: with that kernel, and with its other children.
#pragma once

#include <vector>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// A child, with all that it has launched in its turn.
struct FinishedWork {
  const ChildWork* child = nullptr;  // null if it has not run
  std::vector<Touch> touches;
  Nanoseconds duration = 0;
};

// `all` stays in order of address, and no two of it overlap.
void addTouches(std::vector<Touch>& all, std::vector<Touch> more);

// `finished` is as in the parent's Outcome::children.
void reportChildRaces(const CheckedRun& parent, const std::vector<FinishedWork>& finished);

}  // namespace warpbook::simulator
