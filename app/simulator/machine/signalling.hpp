// What the scheduler must know of the instructions with which threads signal to each other.
#pragma once

#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

// Sets Instruction::onlyUpdates and Instruction::feedsSwap.
void markAtomics(Kernel& kernel);

// cuda::barrier reads %globaltimer to decide how long to sleep between its tries. Here the first
// try waits as long as it must, so such a kernel does not count as one that tells the time.
void ignoreTimerOfWaits(Kernel& kernel);

// An Instruction::mode of Unit::Clock.
inline constexpr std::uint8_t kReadsGlobalTimer = 1;
// One of cp.async.
inline constexpr std::uint8_t kCopiesInBulk = 1;

}  // namespace warpbook::simulator
