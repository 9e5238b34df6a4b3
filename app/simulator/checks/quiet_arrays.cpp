#include "simulator/checks/quiet_arrays.hpp"

#include <limits>

#include "simulator/machine/barriers.hpp"

namespace warpbook::simulator {
namespace {

// Only the first arrays have one, and the whole of shared memory has none of its own.
std::uint64_t bitOfArray(std::size_t array) {
  const bool hasOne = array != kWholeShared && array < std::numeric_limits<std::uint64_t>::digits;
  return hasOne ? std::uint64_t{1} << array : 0;
}

}  // namespace

QuietArrays::QuietArrays(const Checks& checks, const QuietArrays* first) : checks_(checks) {
  if (first == nullptr) return;
  hasSeenBlock_ = first->hasSeenBlock_;
  writtenAfterReading_ = first->writtenAfterReading_;
}

void QuietArrays::blockStarted(const Block& block) {
  blockResumed(block);
  *running_ = {};
}

void QuietArrays::barrierReleased(const Block& block, std::uint32_t warps) {
  if (!partialBarrierOf(block, warps)) *running_ = {};
}

void QuietArrays::accessing(const Warp& warp, const Instruction& instruction,
                            const Access& access) {
  if (access.space != Space::Shared) return;
  const auto array = static_cast<std::size_t>(access.array.slot - warp.block->sharedArrays.data());
  if (access.direction == Direction::Load && instruction.ordering == Ordering::Plain) {
    running_->read |= bitOfArray(array);
    return;
  }
  const Arrays touched = array == kWholeShared ? ~Arrays{0} : bitOfArray(array);
  if ((running_->skimmed & touched) != 0) throw StartOver{.recordsSharedReads = true};
  writtenAfterReading_ |= running_->read & touched;
  running_->written |= touched;
}

bool QuietArrays::skims(const Warp& warp, const Instruction& instruction, WordLoad& load) {
  const Arrays own = bitOfArray(load.array) & ~(writtenAfterReading_ | running_->written);
  if (own == 0 || !hasSeenBlock_ || checks_.copies.hasSeenCopy() ||
      checks_.races.hasEarlyReturns() || !checks_.unwritten.isFull(*warp.block, load.array))
    return false;
  const std::uint64_t rowBytes = warp.block->sharedArrays[load.array].rowBytes;
  if (rowBytes != 0 && !checks_.innerBounds.keepsToRows(warp, instruction, rowBytes)) return false;
  checks_.convergence.noteWork(warp, instruction, kAllLanes);
  running_->skimmed |= own;
  return true;
}

}  // namespace warpbook::simulator
