// Two threads that touch the same bytes, one of them writing, with nothing to say which is first.
// The order in which the simulator happened to run them plays no part, except through locks and
// flags. A launch that uses those is worth running again in another order: see OpenQuestions.
#pragma once

#include "simulator/checks/access_lists.hpp"
#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/early_returns.hpp"
#include "simulator/checks/findings.hpp"
#include "simulator/checks/idle_reads.hpp"
#include "simulator/checks/order.hpp"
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

  RaceCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow,
            const OpenQuestions& earlier);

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

  [[nodiscard]] std::vector<Touch> footprint() const;
  [[nodiscard]] OpenQuestions openQuestions() const;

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

  void noteLate(const Block& block, const IdleReads::Read& read);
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
  const OpenQuestions& earlier_;
  OpenQuestions questions_;
  Signals signals_;
  bool hasSwaps_ = false;
  bool hasFenced_ = false;
  bool hasFencedDevice_ = false;
  bool hasBlockScopes_ = false;
  Order order_;
  std::map<std::uint64_t, Shadow> global_;  // by Event::base
  AccessLists globalLists_;
  std::map<const Block*, BlockState> blocks_;
  BlockState* running_ = nullptr;
};

}  // namespace warpbook::simulator
