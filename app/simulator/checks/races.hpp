// Two threads that touch the same bytes, one of them writing, with nothing to say which is first.
// The order in which the simulator happened to run them plays no part, except through locks and
// flags. A launch that uses those is worth running again in another order: see OpenQuestions.
#pragma once

#include "simulator/checks/access_lists.hpp"
#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/early_returns.hpp"
#include "simulator/checks/findings.hpp"
#include "simulator/checks/global_shadow.hpp"
#include "simulator/checks/idle_reads.hpp"
#include "simulator/checks/order.hpp"
#include "simulator/checks/per_allocation.hpp"
#include "simulator/checks/signals.hpp"

namespace warpbook::simulator {

class RaceCheck : public Observer {
 public:
  // What a run leaves open, for a second one to settle. A word is known as it is in Order.
  struct OpenQuestions {
    bool usedSignals = false;
    std::set<std::uint64_t> locks;
    std::set<std::uint64_t> crowdedWords;  // whose shadow may have forgotten an access that matters

    [[nodiscard]] bool any() const { return usedSignals || !crowdedWords.empty(); }
  };

  struct Options {
    OpenQuestions earlier;
    bool wantsFootprint = false;
    // Of these every access is recorded: see GlobalShadow. Nothing stands for all.
    std::optional<std::set<std::uint64_t>> recorded;
  };

  // `first` is the check of the same launch on the first core, if this is for another.
  RaceCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow, const Options& options,
            const RaceCheck* first = nullptr);

  void blockStarted(const Block& block) override;
  void blockResumed(const Block& block) override;
  void barrierReleased(const Block& block, std::uint32_t warps) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  void copyStarting(const Warp& warp, const Instruction& instruction,
                    const Access& access) override {
    accessing(warp, instruction, access);
  }
  void fencing(const Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                  LaneMask participants) override;

  void arriving(const Warp& warp, LaneMask lanes, std::uint64_t barrier) override;
  void phaseCompleted(const Block& block, std::uint64_t barrier) override {
    order_.completePhase(block, barrier);
  }
  void phaseSeen(const Warp& warp, std::uint64_t barrier) override;
  void makingChild(const Warp& warp, const ChildWork& child) override;

  // In the running block.
  [[nodiscard]] bool hasEarlyReturns() const { return running_->earlyReturns.any(); }
  [[nodiscard]] std::vector<Touch> footprint() const;
  void addOpenQuestions(OpenQuestions& questions) const;
  // See CheckedRun::rivalOf.
  [[nodiscard]] std::optional<Touch> rivalOf(const ChildWork& child,
                                             const std::vector<Touch>& touches) const;

 private:
  using Plane = ShadowPage::Plane;

  // One warp's access, as it is being looked at.
  struct Event {
    const Warp& warp;
    const Instruction& instruction;
    const Access& access;
    AccessRecord first;  // what lane 0's access would be
    std::uint64_t base;  // the address at which the shadow starts
    Shadow& shadow;

    [[nodiscard]] AccessRecord recordOf(int lane, Act act) const;
  };

  struct BlockState {
    Shadow shadow;  // of its shared memory, as are the next two
    IdleReads idleReads;
    AccessLists lists;
    EarlyReturns earlyReturns;
  };

  // A child comes after what its maker did before `own`, its warp before `warp`, and its block
  // before `block`.
  struct Birth {
    Moment own = 0;
    Moment warp = 0;
    Moment block = 0;
  };

  [[nodiscard]] bool isOnlyUpdate(const Instruction& instruction) const;
  [[nodiscard]] AccessRecord recordOf(const Warp& warp, const Instruction& instruction,
                                      Act act) const;
  void noteAccess(const Warp& warp, const Instruction& instruction, const Access& access);
  void accessingGlobal(const Warp& warp, const Instruction& instruction, const Access& access,
                       AccessRecord first);
  void arriveAtGridBarrier(const Warp& warp, const Instruction& instruction, int lane);
  void check(const Event& event);
  void noteLate(const Block& block, AccessRecord first, const Access& access);
  void noteIdleReads(const Block& block);
  void signal(const Event& event);
  void checkEarlyReturns(const Event& event);
  void checkListedAccesses(const Event& event, int lane, Act act);
  void checkScope(const Event& event, int lane, Act act);
  void checkLane(const Event& event, int lane, Act act);
  void remember(ShadowPage& page, std::uint64_t cell, AccessRecord record, std::uint32_t thread,
                std::uint64_t word);
  void checkAcquiringFence(const Event& event, int lane, AccessRecord own, AccessRecord earlier);
  void reportEarlyReturn(const Event& event, int lane, AccessRecord earlier);
  [[nodiscard]] bool isInLibrary(AccessRecord record) const;
  // True if both only wrote the same value.
  bool report(const Event& event, int lane, AccessRecord own, AccessRecord earlier);
  static bool isLostUpdate(const Event& event, int lane, AccessRecord own, AccessRecord earlier);
  [[nodiscard]] std::string keyOf(const Event& event, int lane, AccessRecord own,
                                  AccessRecord earlier) const;
  [[nodiscard]] report::Phrase describe(const Event& event, int lane, AccessRecord earlier,
                                        const std::string& key) const;

  const Kernel& kernel_;
  Findings& findings_;
  const Options& options_;
  const OpenQuestions& earlier_ = options_.earlier;
  OpenQuestions questions_;
  Signals signals_;
  bool hasSwaps_ = false;
  bool hasFenced_ = false;
  bool hasFencedDevice_ = false;
  bool hasBlockScopes_ = false;
  bool signalsGlobally_ = false;
  Order order_;
  PerAllocation<GlobalShadow> global_;  // by Event::base
  std::uint64_t gridArrivals_ = 0;
  std::map<ChildWork::Maker, Birth> births_;
  AccessLists globalLists_;
  std::map<const Block*, BlockState> blocks_;
  BlockState* running_ = nullptr;
};

}  // namespace warpbook::simulator
