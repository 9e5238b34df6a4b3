// What an atomic or volatile access is meant for: to count, to start a count, to raise a flag, to
// take or release a lock, or to reach the data that a lock guards. Each may run beside different
// others.
#pragma once

#include <map>
#include <set>

#include "simulator/checks/shadow.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/machine/data_flow.hpp"

namespace warpbook::simulator {

class Signals {
 public:
  // `locks` are the words that are known to be locks already.
  Signals(const Kernel& kernel, LazyDataFlow& flow, std::set<std::uint64_t> locks);

  void blockStarted(const Block& block);
  void blockResumed(const Block& block) { block_ = &blocks_[&block]; }
  void passBarrier() { block_->isHolding = !block_->holders.empty(); }

  // Whether the thread can learn from the access what others have done. One that drops the value
  // learns nothing, and waits for nobody.
  bool learnsFrom(const Warp& warp, const Instruction& instruction, const Access& access);
  Act actOf(const Warp& warp, const Instruction& instruction, const Access& access, int lane,
            bool learns, bool hasFenced);

  // It has taken a lock, or has come through a barrier with a thread that has.
  [[nodiscard]] bool holdsLock(std::uint32_t thread) const {
    return block_->isHolding || block_->holders.contains(thread);
  }
  // A word is a lock once a thread has swapped it and looked at the result, and later overwritten
  // it.
  [[nodiscard]] const std::set<std::uint64_t>& locks() const { return locks_; }

 private:
  struct BlockState {
    // The words that each thread has looked at, and whether by a swap.
    std::map<std::pair<std::uint32_t, std::uint64_t>, bool> seen;
    std::set<std::uint32_t> holders;
    bool isHolding = false;
  };

  // True if the thread had looked at the word.
  bool overwrite(std::uint32_t thread, std::uint64_t word);

  LazyDataFlow& flow_;
  bool canOverwrite_ = false;  // else nothing has to be remembered
  std::set<std::uint64_t> locks_;
  std::map<const Block*, BlockState> blocks_;
  BlockState* block_ = nullptr;
};

}  // namespace warpbook::simulator
