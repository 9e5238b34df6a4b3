// Two threads that touch the same bytes, one of them writing, with nothing to say which is first.
// The order in which the simulator happened to run them plays no part.
#pragma once

#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/findings.hpp"
#include "simulator/checks/idle_reads.hpp"
#include "simulator/checks/order.hpp"

namespace warpbook::simulator {

class RaceCheck : public Observer {
 public:
  RaceCheck(const Kernel& kernel, Findings& findings);

  void blockStarted(const Block& block) override;
  void blockResumed(const Block& block) override;
  void barrierReleased(const Block& block, std::uint32_t warps) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  void fencing(const Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                  LaneMask gathered) override;

  [[nodiscard]] std::vector<Touch> footprint() const;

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

  struct Shared {
    Shadow shadow;
    IdleReads idleReads;
  };

  void noteLate(const Block& block, const IdleReads::Read& read);
  void noteIdleReads(const Block& block);
  [[nodiscard]] Act actOf(const Instruction& instruction, Direction direction) const;
  void checkScope(const Event& event, int lane, Act act);
  void visit(const Event& event, int lane, Act act);
  void remember(ShadowPage& page, std::uint64_t cell, Visit visit, std::uint32_t thread,
                std::uint64_t word);
  // True if both only wrote the same value.
  bool report(const Event& event, int lane, Visit own, Visit earlier);
  static bool isLostUpdate(const Event& event, int lane, Visit own, Visit earlier);
  [[nodiscard]] std::string keyOf(const Event& event, int lane, Visit own, Visit earlier) const;
  [[nodiscard]] report::Phrase describe(const Event& event, int lane, Visit own, Visit earlier,
                                        bool isHarmless) const;

  const Kernel& kernel_;
  Findings& findings_;
  std::vector<bool> swaps_;  // by origin
  bool hasSwaps_ = false;
  bool hasBlockScopes_ = false;
  Order order_;
  std::map<std::uint64_t, Shadow> global_;  // by Event::base
  std::map<const Block*, Shared> shared_;
  Shared* running_ = nullptr;
};

}  // namespace warpbook::simulator
