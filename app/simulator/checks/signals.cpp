#include "simulator/checks/signals.hpp"

#include <algorithm>

#include "simulator/instructions/atomic.hpp"

namespace warpbook::simulator {
namespace {

bool isSwap(std::optional<Atomic> atomic) {
  return atomic == Atomic::Exchange || atomic == Atomic::CompareAndSwap;
}

// As in atomicAdd(&flag, 0).
bool onlyReads(const Warp& warp, const Instruction& instruction, int lane) {
  const std::uint64_t value = warp.bits(instruction.sources[1], lane);
  const Type bits{Kind::Bits, instruction.type.bytes};
  return extend(atomicOf(instruction) == Atomic::And ? ~value : value, bits) == 0;
}

}  // namespace

Signals::Signals(const Kernel& kernel, LazyDataFlow& flow, std::set<std::uint64_t> locks)
    : flow_(flow), locks_(std::move(locks)) {
  canOverwrite_ = std::ranges::any_of(kernel.code, [](const Instruction& instruction) {
    if (instruction.ordering == Ordering::Plain) return false;
    const std::optional<Atomic> atomic = atomicOf(instruction);
    return atomic ? isSwap(atomic)
                  : instruction.resultCount == 0 && instruction.ordering != Ordering::Volatile;
  });
}

void Signals::blockStarted(const Block& block) {
  blockResumed(block);
  *block_ = {};
}

bool Signals::learnsFrom(const Warp& warp, const Instruction& instruction, const Access& access) {
  if (access.direction == Direction::Store || instruction.resultCount == 0) return false;
  const DataFlow::Use use = flow_->useOf(warp, instruction);
  return access.direction == Direction::Load ? use == DataFlow::Use::Deciding
                                             : use != DataFlow::Use::None;
}

bool Signals::overwrite(std::uint32_t thread, std::uint64_t word) {
  const auto seen = block_->seen.find({thread, word});
  if (seen == block_->seen.end()) return false;
  if (seen->second) {
    locks_.insert(word);
    block_->holders.erase(thread);
    block_->isHolding &= !block_->holders.empty();
  }
  return true;
}

Act Signals::actOf(const Warp& warp, const Instruction& instruction, const Access& access, int lane,
                   bool learns, bool hasFenced) {
  const std::uint32_t thread = warp.index * kLanes + lane;
  const std::uint64_t word = access.addresses[lane];
  const std::optional<Atomic> atomic = atomicOf(instruction);
  if (learns && canOverwrite_) {
    block_->seen[{thread, word}] |= isSwap(atomic);
    if (isSwap(atomic) && locks_.contains(word)) block_->holders.insert(thread);
  }
  const bool isVolatile = instruction.ordering == Ordering::Volatile;
  const bool isData = isVolatile && holdsLock(thread) && !locks_.contains(word);
  if (access.direction == Direction::Load) return isData ? Act::GuardedRead : Act::Poll;
  if (atomic && !isSwap(atomic))
    return learns && onlyReads(warp, instruction, lane) ? Act::Atomic : Act::Update;

  const bool hasSeen = learns || overwrite(thread, word);
  if (atomic == Atomic::CompareAndSwap) return Act::Swap;
  if (!isVolatile) return hasSeen ? Act::Atomic : Act::Reset;
  if (isData) return Act::Guarded;
  if (!hasFenced) return Act::Write;
  return locks_.contains(word) ? Act::Atomic : Act::Flag;
}

}  // namespace warpbook::simulator
