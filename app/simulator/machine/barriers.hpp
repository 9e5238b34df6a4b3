// A block's barriers. A warp arrives once all its threads that have not exited wait at one.
#pragma once

#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

// How observers know a barrier that has a number. No barrier in shared memory has such an offset.
inline std::uint64_t numberedBarrier(std::uint64_t number) { return ~(number % kBarriers); }

// These two are for Observer::barrierReleased.
bool hasCountOfThreads(const Block& block, std::uint32_t warps);
// The barrier, if its count has left out some warps.
std::optional<std::uint64_t> partialBarrierOf(const Block& block, std::uint32_t warps);

// What __syncthreads_count, __syncthreads_and and __syncthreads_or ask: an Instruction::mode.
enum class BarrierVote : std::uint8_t { Count, All, Any };

// Lets warps go on from every barrier that enough have reached. False if there is none.
bool releaseBarriers(Block& block);

// For a block all of whose threads wait.
Fault stuckFault(Block& block);

}  // namespace warpbook::simulator
