// Spreads the blocks of a long launch over this computer's cores. share.hpp says how the results
// stay the same.
#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "simulator/machine/block_placer.hpp"

namespace warpbook::simulator {

class BlockPool {
 public:
  // What is left for one core to do.
  struct Rest {
    std::uint64_t next = 0;                       // the first turn that has not begun
    std::vector<std::unique_ptr<Block>> waiting;  // they must not outlive the pool
  };

  BlockPool(const Launch& launch, Effects& effects) : launch_(launch), effects_(effects) {}

  // Judged by how long the blocks before this one have taken. It is used only once.
  [[nodiscard]] bool isWorthUsing(std::uint64_t next);
  // Stops early if a block seems to wait for a later one. Throws the Fault of the first block that
  // has one.
  Rest runFrom(std::uint64_t first, BlockPlacer& placer);

 private:
  const Launch& launch_;
  Effects& effects_;
  std::deque<Launch> launches_;  // one for each core, with its observers
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace warpbook::simulator
