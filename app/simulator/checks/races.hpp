// Two threads that touch the same bytes, one of them writing, with nothing to say which is first.
// The order in which the simulator happened to run them plays no part, except through locks and
// flags. A launch that uses those is worth running again in another order: see Doubts.
#pragma once

#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/early_returns.hpp"
#include "simulator/checks/findings.hpp"
#include "simulator/checks/idle_reads.hpp"
#include "simulator/checks/order.hpp"
#include "simulator/checks/signals.hpp"
#include "simulator/checks/visitor_lists.hpp"

namespace warpbook::simulator {

class RaceCheck : public Observer {
 public:
  // What a run leaves open, for a second one to settle. A word is known as it is in Order.
  struct Doubts {
    bool usedSignals = false;
    std::set<std::uint64_t> locks;
    std::set<std::uint64_t> crowdedWords;  // whose shadow may have forgotten a visit that matters

    [[nodiscard]] bool any() const { return usedSignals || !crowdedWords.empty(); }
  };

  RaceCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow, const Doubts& earlier);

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
                  LaneMask gathered) override;

  [[nodiscard]] std::vector<Touch> footprint() const;
  [[nodiscard]] Doubts doubts() const;

 private:
  using Plane = ShadowPage::Plane;

  // One warp's access, as it is being looked at.
  struct Event {
    const Warp& warp;
    const Instruction& instruction;
    const Access& access;
    Visit first;         // what lane 0's visit would be
    std::uint64_t base;  // the address at which the shadow starts
    Shadow& shadow;

    [[nodiscard]] Visit visitOf(int lane, Act act) const;
  };

  struct BlockState {
    Shadow shadow;  // of its shared memory, as are the next two
    IdleReads idleReads;
    VisitorLists visitors;
    EarlyReturns earlyReturns;
  };

  void noteLate(const Block& block, const IdleReads::Read& read);
  void noteIdleReads(const Block& block);
  void signal(const Event& event);
  void checkEarlyReturns(const Event& event);
  void checkAllVisitors(const Event& event, int lane, Act act);
  void checkScope(const Event& event, int lane, Act act);
  void visit(const Event& event, int lane, Act act);
  void remember(ShadowPage& page, std::uint64_t cell, Visit visit, std::uint32_t thread,
                std::uint64_t word);
  void checkAcquiringFence(const Event& event, int lane, Visit own, Visit earlier);
  void reportEarlyReturn(const Event& event, int lane, Visit earlier);
  [[nodiscard]] bool isInLibrary(Visit visit) const;
  // True if both only wrote the same value.
  bool report(const Event& event, int lane, Visit own, Visit earlier);
  static bool isLostUpdate(const Event& event, int lane, Visit own, Visit earlier);
  [[nodiscard]] std::string keyOf(const Event& event, int lane, Visit own, Visit earlier) const;
  [[nodiscard]] report::Phrase describe(const Event& event, int lane, Visit earlier,
                                        const std::string& key) const;

  const Kernel& kernel_;
  Findings& findings_;
  const Doubts& earlier_;
  Doubts doubts_;
  Signals signals_;
  bool hasSwaps_ = false;
  bool hasFenced_ = false;
  bool hasFencedDevice_ = false;
  bool hasBlockScopes_ = false;
  Order order_;
  std::map<std::uint64_t, Shadow> global_;  // by Event::base
  VisitorLists globalVisitors_;
  std::map<const Block*, BlockState> blocks_;
  BlockState* running_ = nullptr;
};

}  // namespace warpbook::simulator
