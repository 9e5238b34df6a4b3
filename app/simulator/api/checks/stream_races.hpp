// Finds work in different streams that nothing orders, and that uses the same bytes.
#pragma once

#include <deque>

#include "simulator/api/timeline/operation.hpp"

namespace warpbook::simulator {

// Holds an operation that is just finishing against those that have run.
void reportRaces(const Operation& operation, const std::deque<SharedOperation>& others);

}  // namespace warpbook::simulator
