// Finds work in different streams that nothing orders, and that uses the same bytes.
#pragma once

#include <deque>
#include <optional>

#include "simulator/api/timeline/operation.hpp"

namespace warpbook::simulator {

// Holds an operation that is just finishing against those that have run.
void reportRaces(const Operation& operation, const std::deque<SharedOperation>& others);

// The lowest address at which they conflict, with what each does there.
struct Clash {
  std::uint64_t address;
  const Touch* first;
  const Touch* second;
};

std::optional<Clash> findClash(const std::vector<Touch>& first, const std::vector<Touch>& second);

}  // namespace warpbook::simulator
