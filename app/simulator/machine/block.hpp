// One thread block at work: its warps, its shared and local memory, and its barriers.
// It holds all the state that running changes, and is used again for block after block.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "simulator/machine/heap.hpp"
#include "simulator/machine/launch.hpp"
#include "simulator/machine/nested_work.hpp"
#include "simulator/machine/recent_allocations.hpp"
#include "simulator/machine/share.hpp"
#include "simulator/machine/stacks.hpp"
#include "simulator/machine/warp.hpp"
#include "simulator/ptx/address.hpp"

namespace warpbook::simulator {

inline constexpr int kBarriers = 16;

// Which block runs, where and when.
struct Placement {
  std::uint64_t number = 0;  // within the grid
  report::Dimensions index{};
  std::uint32_t multiprocessor = 0;
  std::uint32_t residentBlocks = 1;  // on that multiprocessor, this one included
  Ticks start = 0;
};

// What the threads of a launch leave behind besides memory.
struct Effects {
  explicit Effects(const Launch& launch) : heap(launch) {}

  Heap heap;
  std::string output;
  std::string errors;
  std::uint64_t outputBytesLost = 0;
  std::vector<std::uint64_t> allocated;  // by malloc
  NestedWork nested;
  std::map<std::uint64_t, std::uint32_t> conditions;
};

// A cp.async that its thread has not yet waited for.
struct PendingCopy {
  std::uint32_t address = 0;  // in shared memory
  std::uint32_t bytes = 0;
  std::array<std::byte, 16> values{};
  std::uint32_t commitsSince = 0;
  std::uint32_t line = 0;   // in Kernel::lines
  bool wasSkipped = false;  // by a wait that did not cover it
  bool isBulk = false;      // only its barrier completes it
  std::optional<std::uint64_t> barrier;
};

// An mbarrier. Its eight bytes of shared memory are not used.
struct MemoryBarrier {
  std::int64_t expected = 0;  // arrivals in each phase
  std::int64_t pending = 0;
  std::int64_t pendingBytes = 0;
  std::uint64_t phase = 0;
};

struct Block {
  enum class State {
    Finished,
    Busy,
    Yielded,  // after an atomic or volatile access, as its schedule asks; or at grid.sync()
    Polling,  // has long written nothing and watched global memory, as if for another block
    Frozen,   // and is exactly as it was at the end of its last turn
  };

  Block(const Launch& parent, Effects& ofLaunch);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  void start(const Placement& where);
  // Gives each warp a good many turns. Throws Fault.
  State run();
  [[nodiscard]] Ticks latestWarp() const;
  [[nodiscard]] BlockEffort effort() const;
  // Interleaving stops after a while, since an endless wait is known only by a long quiet turn.
  [[nodiscard]] bool yieldsOften() const { return yieldsLeft > 0; }

  // Before all that another block could notice, or that depends on another. See Share.
  void takeTurn() {
    if (share != nullptr) std::exchange(share, nullptr)->takeTurn();
  }

  const Launch& launch;
  Effects& effects;
  Share* share = nullptr;  // while earlier blocks may still be running on other cores
  std::uint64_t rank = 0;  // what it does comes after what blocks of a lower rank do, on one core
  const Ticks deadline;
  BlockTimer* timer = nullptr;                 // if the time model watches this block
  std::vector<std::int64_t> executionChanges;  // of all blocks so far, as LaunchTimer takes them
  // Those of the launch's observers that have not yet ignored such an event.
  std::vector<Observer*> accessObservers = launch.observers;
  std::vector<Observer*> branchObservers = launch.observers;
  LoadSkimmer* skimmer = nullptr;
  std::array<std::uintptr_t, 16> lastLoads{};  // host addresses, by Instruction::origin
  Placement placement;
  std::uint32_t residentWarps = 0;
  std::vector<Warp> warps;
  std::vector<Slot> sharedArrays;  // the kernel's, with this launch's sizes
  std::vector<std::byte> shared;
  Stacks local;
  RecentAllocations recentAllocations;
  std::vector<std::vector<PendingCopy>> copies;  // by thread, oldest first; empty until needed
  std::map<std::uint64_t, MemoryBarrier> memoryBarriers;  // by offset
  int yieldsLeft = 0;
  bool yieldsToBlocks = false;                      // at the end of this round
  std::array<std::uint32_t, kBarriers> arrivals{};  // threads that did not wait, by barrier
  bool storedGlobally = false;                      // in this call of run()
  bool polledGlobally = false;
  const Warp* waiterForGrid = nullptr;   // in this call of run()
  std::uint64_t lastClockLoopTurns = 0;  // a first guess for the next warp's
  // Where a bad access goes, if the launch continues after it.
  alignas(32) std::array<std::byte, 32> nowhere{};

 private:
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };

  [[nodiscard]] std::size_t digest() const;

  std::vector<CacheLine> registers_;
  std::size_t lastDigest_ = 0;
  int quietRuns_ = 0;
  std::uint64_t rounds_ = 0;
};

// For a block that has been found Frozen.
Fault endlessFault(Block& block);

// In Kernel::lines: the instruction's own, unless the student called into a header to get there.
inline std::uint32_t lineOf(const Warp& warp, const Instruction& instruction, std::uint32_t frame) {
  const Kernel& kernel = warp.block->launch.kernel;
  const std::uint32_t own = kernel.origins[instruction.origin].line;
  const std::uint32_t callers = warp.frames[frame].line;
  return callers == 0 || kernel.lines[own].isStudents ? own : callers;
}

inline CallPath callPathOf(const Warp& warp, const Instruction& instruction, std::uint32_t frame) {
  const Frame& call = warp.frames[frame];
  CallPath callPath = call.callPath;
  if (call.depth < callPath.size()) {
    callPath[call.depth] = 1 + (&instruction - warp.block->launch.kernel.code.data());
  }
  return callPath;
}

template <class Event, class... Arguments>
void tell(const Block& block, Event event, const Arguments&... arguments) {
  for (Observer* observer : block.launch.observers) {
    (observer->*event)(arguments...);
  }
}

}  // namespace warpbook::simulator
