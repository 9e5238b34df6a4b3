// How checks, counts and traces watch a launch: they are fed one event for a whole warp.
// A launch with no observer builds no events.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "simulator/device/device_memory.hpp"
#include "simulator/ptx/kernel.hpp"
#include "simulator/types/outcome.hpp"

namespace warpbook::simulator {

struct Block;
struct WordLoad;
struct BadAccess;

// The variable or allocation that an address was derived from.
struct Array {
  Space space = Space::Global;
  std::uint64_t start = 0;  // among global addresses, or as an offset into the other spaces
  std::uint64_t bytes = 0;
  std::byte* data = nullptr;         // for local memory, that of the warp's first lane
  std::uint64_t laneStride = 0;      // from one lane's data to the next one's; 0 unless local
  const Slot* slot = nullptr;        // for shared and local memory
  Allocation* allocation = nullptr;  // for global and constant memory
};

// Generic addresses are already resolved, and lanes that go to different arrays give an event each.
struct Access {
  // In a block of two dimensions a warp covers several rows, so patterns hold for a few lanes only.
  static constexpr int kGroup = 8;
  // Of the addresses within each group. The last two are known only if all lanes take part.
  enum class Pattern : std::uint8_t { Scattered, Same, Consecutive };

  Direction direction = Direction::Load;
  Space space = Space::Global;
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;  // for each lane
  // In the terms of Array::start. Those of the other lanes may hold anything.
  alignas(64) std::array<std::uint64_t, kLanes> addresses;
  Array array;
  bool continuesRequest = false;  // an earlier event had other lanes of the same instruction
  Pattern pattern = Pattern::Scattered;

  [[nodiscard]] std::uint64_t offset(int lane) const { return addresses[lane] - array.start; }
  [[nodiscard]] std::byte* place(int lane) const {
    return array.data + lane * array.laneStride + offset(lane);
  }
};

// Calls `visit` with a lane and a number of bytes from its address on, until all are covered.
template <class Visit>
void forEachStretch(const Access& access, const Visit& visit) {
  if (access.pattern == Access::Pattern::Scattered)
    return forEachLane(access.lanes, [&](int lane) { visit(lane, access.bytes); });
  const bool isConsecutive = access.pattern == Access::Pattern::Consecutive;
  for (int lane = 0; lane < kLanes; lane += Access::kGroup) {
    visit(lane, isConsecutive ? Access::kGroup * access.bytes : access.bytes);
  }
}

// A call that a card refuses, or that works there only by luck.
struct Misuse {
  FindingKind kind = FindingKind::ApiError;
  const char* key = "";
  std::vector<TextOrSite> details;
  bool isWarning = false;
};

// True of ld and st, but not of atomics or of the copies that cp.async and printf make.
inline bool movesRegisters(const Instruction& instruction, const Access& access) {
  const int values =
      access.direction == Direction::Load ? instruction.resultCount : instruction.sourceCount - 1;
  return !instruction.callsDriver && access.direction != Direction::Atomic &&
         static_cast<std::uint32_t>(values * instruction.type.bytes) == access.bytes;
}

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void blockStarted(const Block& /*block*/) {}
  // It had been set aside, since it seemed to wait for another block.
  virtual void blockResumed(const Block& /*block*/) {}
  virtual void blockFinished(const Block& /*block*/) {}
  // Before the warps each get a turn. An observer may run them itself, in an order of its own.
  virtual void roundStarting(Block& /*block*/) {}
  // `warps` has a bit for each that goes on. Their paths are still at the barrier.
  virtual void barrierReleased(const Block& /*block*/, std::uint32_t /*warps*/) {}

  // Only where Warp::watched asks for it, before the instruction takes effect. `active` lanes are
  // at it, and `enabled` ones among them pass its guard.
  virtual void executing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         LaneMask /*active*/, LaneMask /*enabled*/) {}

  // A branch that has a condition: of the `active` lanes, those in `taken` jump.
  virtual void branching(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         LaneMask /*active*/, LaneMask /*taken*/) {
    hearsBranches_ = false;
  }

  // The lanes have just entered Warp::frame, or are about to leave it.
  virtual void entered(const Warp& /*warp*/, LaneMask /*lanes*/) {}
  virtual void returning(const Warp& /*warp*/, LaneMask /*lanes*/) {}

  // After the bounds check and before memory changes, so that a trace can keep the old values.
  virtual void accessing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         const Access& /*access*/) {
    hearsAccesses_ = false;
  }

  // A lane starts a cp.async, whose store comes later as an access of the instruction that waits.
  virtual void copyStarting(const Warp& /*warp*/, const Instruction& /*instruction*/,
                            const Access& /*access*/) {}

  // The same store, if a barrier in shared memory completes the copy. `warp` had started it.
  virtual void copyLanding(const Warp& /*warp*/, const Access& /*access*/) {}
  // At a barrier in shared memory, which is known by its offset there, or at a numberedBarrier.
  virtual void arriving(const Warp& /*warp*/, LaneMask /*lanes*/, std::uint64_t /*barrier*/) {}
  virtual void phaseCompleted(const Block& /*block*/, std::uint64_t /*barrier*/) {}
  virtual void phaseSeen(const Warp& /*warp*/, std::uint64_t /*barrier*/) {}
  // Before the accesses of a texture or surface instruction, of which there may be none.
  virtual void fetchingTexels(const Warp& /*warp*/, const Instruction& /*instruction*/) {}
  virtual void makingChild(const Warp& /*warp*/, const ChildWork& /*child*/) {}
  virtual void misusing(const Warp& /*warp*/, const Instruction& /*instruction*/, int /*lane*/,
                        const Misuse& /*misuse*/) {}
  virtual void dividingByZero(const Warp& /*warp*/, const Instruction& /*instruction*/,
                              LaneMask /*lanes*/) {}

  // Before a lane's printf reads its values, which lie at that generic address.
  virtual void printing(const Warp& /*warp*/, const Instruction& /*instruction*/, int /*lane*/,
                        std::string_view /*pattern*/, std::uint64_t /*values*/) {}

  // A lane's malloc or new is about to return null.
  virtual void heapExhausted(const Warp& /*warp*/, const Instruction& /*instruction*/, int /*lane*/,
                             std::uint64_t /*bytes*/) {}

  // If any observer says yes, the launch goes on: a load gives zero, and a store is lost.
  virtual bool continuesAfter(const Warp& /*warp*/, const Instruction& /*instruction*/,
                              const BadAccess& /*access*/) {
    return false;
  }

  virtual void fencing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                       LaneMask /*lanes*/) {}

  // Before a shuffle, a vote or __syncwarp takes effect. `lanes` are at this instruction, and
  // `participants` also has those that meet them from another.
  virtual void exchanging(const Warp& /*warp*/, const Instruction& /*instruction*/,
                          LaneMask /*lanes*/, LaneMask /*participants*/) {}

  // These two events are so frequent that an observer which ignores one soon gets no more.
  [[nodiscard]] bool hearsBranches() const { return hearsBranches_; }
  [[nodiscard]] bool hearsAccesses() const { return hearsAccesses_; }

 private:
  bool hearsBranches_ = true;
  bool hearsAccesses_ = true;
};

// A WordLoad is the commonest access of all, and building an Access costs more than the load. One
// of a launch's observers may take them in place of all.
class LoadSkimmer : public Observer {
 public:
  // If it says no, every observer gets the usual event. `load` lacks the displacement.
  virtual bool skims(const Warp& warp, const Instruction& instruction, WordLoad& load) = 0;
};

// Lets an observed launch use several cores, each with observers of its own.
class ObserverSource {
 public:
  virtual ~ObserverSource() = default;
  // False once something has happened whose report depends on the order of the blocks.
  [[nodiscard]] virtual bool allowsMoreCores() const = 0;
  virtual std::vector<Observer*> forAnotherCore() = 0;
};

inline constexpr unsigned kMostCores = 64;

}  // namespace warpbook::simulator
