// Thirty-two threads that run together: their registers, and where each has got to.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

struct Block;
class BlockTimer;

template <class T>
using Row = std::array<T, kLanes>;

// Lanes that are at the same instruction. A branch can split a path, and paths that meet merge.
struct Path {
  enum class State : std::uint8_t {
    Ready,
    Postponed,  // has looped for long, perhaps waiting for another path, which now gets a turn
    AtBarrier,
    AtCollective,
    AtMemoryBarrier,
  };
  std::uint32_t next = 0;
  LaneMask lanes = 0;
  State state = State::Ready;
  std::uint32_t frame = 0;  // in Warp::frames
};

// The instructions of the outermost calls that led somewhere, and then the instruction there.
// Each is stored plus one, and 0 fills the rest.
using CallPath = std::array<std::uint32_t, 6>;

// One call, shared by all the lanes that came to it through the same calls.
struct Frame {
  LaneMask lanes = 0;  // in it or in what it has called; none if it is free for another call
  std::uint32_t parent = 0;
  std::uint32_t routine = 0;
  std::uint32_t returnTo = 0;
  std::uint32_t depth = 0;
  std::uint32_t line = 0;       // of the innermost call that the student wrote
  std::uint64_t start = 0;      // on each thread's stack
  std::uint64_t cardBytes = 0;  // of the stack on a card, by it and its callers but the kernel
  CallPath callPath{};
  bool reenters = false;  // its routine is running already, whose registers are then in `saved`
  std::vector<std::uint64_t> saved;
};

// How many times a warp may go round a loop before others get a turn, and how many of those one
// poll of memory costs: a loop that polls is likely to be waiting for those others.
inline constexpr std::int64_t kLoopsInATurn = 1 << 16;
inline constexpr std::int64_t kPollCost = 1 << 10;

// Which parts of a long loop the time model watches. All but the last count instructions in loops.
struct LoopWatch {
  std::uint64_t looped = 0;
  std::uint64_t switchAt = 0;        // the timer is switched on or off there
  std::uint64_t roundStart = 0;      // of the outermost loop
  std::uint64_t windowStart = 0;     // 0 in the first iterations, which are watched whole
  std::uint32_t unwatchedUntil = 0;  // the end of the loop in which the timer was switched off
};

// A whole warp's plain load of words that lie inside one shared array. Each group of lanes reads
// one word, or consecutive ones.
struct WordLoad {
  std::array<std::uint32_t, 4> starts{};  // of each group, in Block::shared
  std::uint32_t array = 0;                // in Block::sharedArrays
  bool areConsecutive = false;
  bool fitsOneTurn = false;  // the counter has found that no bank has two of its words
};

// What a load has found out about a row of shared addresses, for the later loads of its chain.
struct KnownAddresses {
  WordLoad load;  // with no displacement
  // The displacements that keep it inside its array: `reach` of them, from `lowest` on.
  std::uint32_t lowest = 0;
  std::uint32_t reach = 0;
};

inline constexpr std::size_t kAddressMemos = 4;

struct Warp {
  std::byte* registers = nullptr;
  Block* block = nullptr;
  std::uint32_t index = 0;  // within the block
  LaneMask live = 0;        // threads that exist and have not exited
  Ticks ticks = 0;          // on the nominal clock, since the launch began
  std::int64_t loopsLeft = 0;
  std::vector<Path> paths;
  std::vector<Frame> frames;  // the first is the kernel's own
  std::uint32_t frame = 0;    // of the lanes that are running
  bool yields = false;        // its turn is over, as the schedule asks
  // Set by an observer that wants to see instructions. For each place in the code, it has the first
  // from there on that is of interest.
  mutable const std::uint32_t* watched = nullptr;

  std::array<std::uint32_t, kAddressMemos>
      knownRows{};  // by Operand::offset, or 0; for each of the next
  std::array<KnownAddresses, kAddressMemos> knownAddresses;

  // For the time model.
  BlockTimer* timer = nullptr;  // its block's, but null in the unwatched parts of a loop
  std::uint64_t instructions = 0;
  Ticks effort = 0;  // what the nominal clock would show if it ran alone
  LoopWatch loopWatch;
  mutable Ticks clockLead = 0;    // of the modelled clock over the nominal one; it may wrap
  mutable Ticks lastReading = 0;  // of the modelled clock

  template <class Cell>
  [[nodiscard]] Row<Cell>& row(Operand operand) const {
    return *reinterpret_cast<Row<Cell>*>(registers + operand.offset);
  }

  [[nodiscard]] LaneMask predicate(Operand operand) const {
    const LaneMask value = *reinterpret_cast<const LaneMask*>(registers + operand.offset);
    return operand.negated ? ~value : value;
  }

  void setPredicate(Operand operand, LaneMask value, LaneMask lanes) const {
    LaneMask& stored = *reinterpret_cast<LaneMask*>(registers + operand.offset);
    stored = (stored & ~lanes) | (value & lanes);
  }

  // One lane at a time, whatever the width of the row: for instructions that are seldom hot.
  [[nodiscard]] std::uint64_t bits(Operand operand, int lane) const {
    if (operand.cellBytes == 8) return row<std::uint64_t>(operand)[lane];
    return row<std::uint32_t>(operand)[lane];
  }

  void setBits(Operand operand, int lane, std::uint64_t value) const {
    if (operand.cellBytes == 8) {
      row<std::uint64_t>(operand)[lane] = value;
    } else {
      row<std::uint32_t>(operand)[lane] = static_cast<std::uint32_t>(value);
    }
  }
};

inline int firstLane(LaneMask lanes) { return std::countr_zero(lanes); }
inline bool hasLane(LaneMask lanes, int lane) { return (lanes >> lane & 1) != 0; }

template <class Visit>
void forEachLane(LaneMask lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) {
    visit(firstLane(lanes));
  }
}

// Lets time pass in which the warp does nothing.
void letWait(Warp& warp, Ticks ticks);

// Adds the lanes to a path that is in the same place and state, or else makes a new one.
void park(Warp& warp, Path path);

// Runs the warp until every lane has exited or waits at a barrier (then true), or until it is
// another warp's turn (then false). Throws Fault.
bool runWarp(Warp& warp);

// The same by single instructions: the path that is to run next, or null if none is ready.
const Path* nextPath(Warp& warp);
void runInstruction(Warp& warp);

}  // namespace warpbook::simulator
