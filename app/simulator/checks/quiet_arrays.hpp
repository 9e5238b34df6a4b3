// Shared arrays that are only read between two barriers, as the tiles of a product are. Such a read
// can race with nothing, so the checks keep no record of it. The first block shows which arrays are
// used in that way. If a later block then writes one after all, the rehearsal starts over.
#pragma once

#include "simulator/checks/async_copies.hpp"
#include "simulator/checks/convergence.hpp"
#include "simulator/checks/inner_bounds.hpp"
#include "simulator/checks/races.hpp"
#include "simulator/checks/unwritten.hpp"

namespace warpbook::simulator {

class QuietArrays : public LoadSkimmer {
 public:
  // All the checks that look at loads of shared memory.
  struct Checks {
    InnerBoundsCheck& innerBounds;
    ConvergenceCheck& convergence;
    const AsyncCopyCheck& copies;
    const RaceCheck& races;
    UnwrittenCheck& unwritten;
  };

  // `first` is that of the same launch on the first core, if this is for another.
  QuietArrays(const Checks& checks, const QuietArrays* first);

  void blockStarted(const Block& block) override;
  void blockResumed(const Block& block) override { running_ = &blocks_[&block]; }
  void blockFinished(const Block& /*block*/) override { hasSeenBlock_ = true; }
  void barrierReleased(const Block& block, std::uint32_t warps) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  void copyStarting(const Warp& warp, const Instruction& instruction,
                    const Access& access) override {
    accessing(warp, instruction, access);
  }
  bool skims(const Warp& warp, const Instruction& instruction, WordLoad& load) override;

 private:
  using Arrays = std::uint64_t;  // a bit for each of the first in Block::sharedArrays

  // Since the last barrier of the whole block.
  struct Uses {
    Arrays read = 0;
    Arrays skimmed = 0;
    Arrays written = 0;
  };

  Checks checks_;
  bool hasSeenBlock_ = false;
  Arrays writtenAfterReading_ = 0;
  std::map<const Block*, Uses> blocks_;
  Uses* running_ = nullptr;
};

}  // namespace warpbook::simulator
