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
  Direction direction = Direction::Load;
  Space space = Space::Global;
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;  // for each lane
  // In the terms of Array::start. Those of the other lanes may hold anything.
  alignas(64) std::array<std::uint64_t, kLanes> addresses;
  Array array;
  bool continuesRequest = false;  // an earlier event had other lanes of the same instruction

  [[nodiscard]] std::uint64_t offset(int lane) const { return addresses[lane] - array.start; }
  [[nodiscard]] std::byte* place(int lane) const {
    return array.data + lane * array.laneStride + offset(lane);
  }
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

  // Only while Warp::watched is set, before the instruction takes effect. `active` lanes are at it,
  // and `enabled` ones among them pass its guard.
  virtual void executing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         LaneMask /*active*/, LaneMask /*enabled*/) {}

  // A branch that has a condition: of the `active` lanes, those in `taken` jump.
  virtual void branching(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         LaneMask /*active*/, LaneMask /*taken*/) {}

  // The lanes have just entered Warp::frame, or are about to leave it.
  virtual void entered(const Warp& /*warp*/, LaneMask /*lanes*/) {}
  virtual void returning(const Warp& /*warp*/, LaneMask /*lanes*/) {}

  // After the bounds check and before memory changes, so that a trace can keep the old values.
  virtual void accessing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         const Access& /*access*/) {}

  // A lane starts a cp.async, whose store comes later as an access of the instruction that waits.
  virtual void copyStarting(const Warp& /*warp*/, const Instruction& /*instruction*/,
                            const Access& /*access*/) {}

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
};

}  // namespace warpbook::simulator
