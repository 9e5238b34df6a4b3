// The state of CUDA's runtime on the device, during one launch.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "simulator/types/child_work.hpp"

namespace warpbook::simulator {

struct NestedWork {
  using Front = std::vector<std::size_t>;  // the children that further work has to wait for

  struct Thread {
    int lastError = 0;
    std::uint32_t children = 0;
  };

  std::vector<ChildWork> children;
  std::uint64_t tails = 0;
  std::map<std::uint64_t, ChildWork> unlaunched;  // by the address of their parameters
  std::map<std::uint64_t, Front> ofBlocks;        // each has a default stream
  std::map<std::uint64_t, Front> streams;         // by handle, as are the events
  std::map<std::uint64_t, Front> events;
  std::uint64_t lastHandle = 0x100;
  std::map<std::pair<std::uint64_t, std::uint32_t>, Thread> threads;  // by block and thread
};

}  // namespace warpbook::simulator
