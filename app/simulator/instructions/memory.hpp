// What the files of the load and store family share.
#pragma once

#include "simulator/instructions/instructions.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

// The general handlers, which also report faults.
void load(Warp& warp, const Instruction& instruction, LaneMask lanes);
void store(Warp& warp, const Instruction& instruction, LaneMask lanes);

// For a decoded instruction: a handler that moves a whole warp's values at once if there is one,
// and otherwise the general one.
Handler quickestLoad(const Instruction& instruction);
Handler quickestStore(const Instruction& instruction);
// For Instruction::chained.
Handler chainedLoad(const Instruction& instruction);

// Notes a lane's copy of up to 16 bytes into shared memory, of which `given` are read and not zero.
// Null if it went nowhere.
PendingCopy* startCopyOf(Warp& warp, const Instruction& instruction, int lane, std::uint32_t to,
                         std::uint64_t from, std::uint32_t bytes, std::uint64_t given);
// cp.async.mbarrier.arrive and cp.async.bulk, once their first two words are taken.
void decodeCopyWithBarrier(Decoder& decoder, bool isBulk);

// cp.async and prefetch.
InstructionSet aheadRules();

}  // namespace warpbook::simulator
