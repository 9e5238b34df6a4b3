// Times one block as if it had a multiprocessor to itself.
//
// An instruction starts when its operands are ready, since ptxas orders the code so. It cannot move
// up across a branch or a barrier, and a load cannot move up across a store that may change it.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "simulator/timing/requests.hpp"

namespace warpbook::simulator {

// Whether a load finds its line in the L2 cache depends on the other blocks. So every time is kept
// twice, in cycles: as if all did, and as if none did.
struct Times {
  double warm = 0;
  double cold = 0;

  [[nodiscard]] double blend(double missShare) const { return warm + missShare * (cold - warm); }
};

inline Times later(Times one, Times other) {
  return {std::max(one.warm, other.warm), std::max(one.cold, other.cold)};
}
inline Times operator+(Times times, double cycles) {
  return {times.warm + cycles, times.cold + cycles};
}
inline Times operator+(Times one, Times other) {
  return {one.warm + other.warm, one.cold + other.cold};
}
inline Times operator-(Times one, Times other) {
  return {one.warm - other.warm, one.cold - other.cold};
}
inline Times operator*(Times times, double factor) {
  return {times.warm * factor, times.cold * factor};
}

// Of one instruction, in the watched blocks.
struct InstructionTally {
  double executions = 0;
  double activeLanes = 0;
  double liveLanes = 0;
  double splits = 0;
  double skips = 0;  // of a branch that became guards: no lane of the warp passed them
  Times delay;       // that it caused its warp
};

// What is kept of a watched block once it has finished.
struct BlockRecord {
  std::vector<InstructionTally> instructions;
  std::vector<AccessTally> accesses;
  Footprint footprint;
  Times length;
  Times crowding;  // the part of that in which its warps waited for each other's use of a unit
  BlockEffort effort;
};

// Sets the clocks of a kernel that reads them.
class ClockKeeper {
 public:
  virtual ~ClockKeeper() = default;

  // The cycles since its block began, as the warp reaches that instruction. Null is its end.
  virtual void show(const Warp& warp, const Instruction* instruction, double cycles) = 0;
  // How likely a load is to miss the L2 cache, as far as that is known before the launch ends.
  [[nodiscard]] virtual double missShareAt(std::uint64_t address) const = 0;
};

class WatchedBlock final : public BlockTimer {
 public:
  WatchedBlock(const Launch& launch, const MachineCode& code, std::uint32_t residentBlocks,
               ClockKeeper* clock);

  void executing(const Warp& warp, const Instruction& instruction, LaneMask active,
                 LaneMask enabled) override;
  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override;
  void barrierReleased(const Block& block, std::uint32_t warps) override;
  void waited(const Warp& warp, Ticks ticks) override;
  [[nodiscard]] bool watchesWholeLoops() const override { return clock_ != nullptr; }
  void pausing(const Warp& warp) override;
  void resuming(const Warp& warp, bool hasLeftLoop) override;

  void finish(const Block& block);
  // Once it has finished.
  BlockRecord& record() { return record_; }

 private:
  static constexpr std::size_t kCopyGroups = 8;

  struct Value {
    Times ready;
    std::uint32_t cause = 0;  // the instruction that a wait for it is put down to
  };

  // The stores to one kind of memory since the last branch.
  struct Stores {
    Times last;
    std::uint32_t base = 0;  // the register of their addresses; kSeveral if they differ
  };

  // The latest part of a warp's work that was watched without a pause. The first two hold their
  // values at its start, and from the pause on how much they grew in it.
  struct Window {
    Times time;
    double effort = 0;
    double effortAtPause = 0;
    double loopedAtPause = 0;
  };

  struct WarpState {
    Value* values = nullptr;
    Times now;    // when its latest instruction issued
    Times floor;  // nothing can start earlier
    Times start;  // of the instruction that is running
    Times phaseStart;
    Demands demands{};  // since then
    std::array<Stores, 2> stores;
    std::array<Times, kMostLoadsInFlight> loads;
    std::array<Times, kCopyGroups> copies;
    std::uint32_t loadCount = 0;
    std::uint32_t copyGroup = 0;
    std::uint32_t unrolledJumps = 0;
    double linesInFlight = 0;
    L1Clock l1Clock;
    double weight = 1;  // how many executions each that is watched stands for
    Window window;
    Times unwatched;  // the time of the pauses
  };

  void issue(WarpState& state, std::uint32_t index, Value operands, double interval);
  void closeRegion(WarpState& state, std::uint32_t index, double latency);
  void branch(WarpState& state, std::uint32_t index, Value operands, LaneMask active,
              LaneMask taken);
  void skip(WarpState& state, std::uint32_t index);
  void startAccess(WarpState& state, std::uint32_t index, Value operands);
  void serve(const Warp& warp, const Instruction& instruction, const Access& access);
  void gatherPiece(const Warp& warp, const Instruction& instruction, const Access& access);
  void serveGatheredCopy();
  Times endPhase(std::uint32_t warps);
  void delay(const WarpState& state, std::uint32_t index, Times cycles);
  [[nodiscard]] double clockOf(const WarpState& state) const;

  const Launch& launch_;
  const MachineCode& code_;
  double residentBlocks_;
  std::uint32_t mostLoadsInFlight_;
  ClockKeeper* clock_;  // null unless the kernel reads the clock
  std::vector<Value> values_;
  std::vector<WarpState> warps_;
  Requests requests_;
  BlockRecord record_;
  Demands earlierDemands_{};  // of the phases that have ended
  double missShare_ = 0;      // a guess, for the clock
  Times lastBarrier_;
  std::map<std::uint64_t, Times> arrivals_;  // the latest at each barrier in shared memory

  // cp.async comes a lane at a time.
  struct GatheredCopy {
    const Warp* warp;
    const Instruction* instruction;
    Access access;
  };
  std::optional<GatheredCopy> copy_;
};

}  // namespace warpbook::simulator
