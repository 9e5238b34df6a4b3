// What each instruction of a kernel costs once ptxas has compiled it, as far as that does not
// depend on its addresses.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "simulator/device/time_model.hpp"
#include "simulator/ptx/kernel.hpp"
#include "simulator/timing/code_shape.hpp"
#include "simulator/timing/usage.hpp"

namespace warpbook::simulator {

inline constexpr std::uint32_t kMostLoadsInFlight = 32;

struct MachineCode {
  enum class Role : std::uint8_t {
    Free,  // no machine instruction is left of it
    Computing,
    Access,
    Branch,
    UnrolledBranch,  // only some of its jumps are left
    Leaving,         // nothing moves across it: a call, a barrier, or a branch hidden in it
    Fence,
    Clock,
    CopyCommit,
    CopyWait,
    Arrival,    // at a barrier in shared memory
    PhaseWait,  // for the same
  };

  struct Registers {
    std::array<std::uint32_t, 24> numbers{};
    std::uint32_t count = 0;

    [[nodiscard]] std::span<const std::uint32_t> all() const { return {numbers.data(), count}; }
  };

  struct Cost {
    Role role = Role::Free;
    double interval = 0;  // until the same warp can issue its next instruction
    double latency = 0;
    Demands demands{};
    int floatOperations = 0;
    Demands skipped{};  // of a branch that became guards: what a warp that skips all still pays
    double turnOfALane = 0;  // of a call that all threads of the card take turns at
    // Registers, by their numbers from 0. Constants are left out.
    Registers sources;
    Registers results;

    // Of an access.
    std::uint32_t access = 0;  // its number among the accesses
    Merge merge;
    std::uint32_t loadsInFlight = kMostLoadsInFlight;  // with this one
    bool isUniform = false;   // ptxas knows that all lanes have the same address
    bool isReadOnly = false;  // no store can change what it loads
    bool isCoherent = false;  // it sees what any other multiprocessor has stored
    bool skipsL1 = false;
    bool isAsynchronous = false;
    // Of an atomic operation.
    bool isCombined = false;  // a warp works out one value first, and sends only that
    bool countsByOne = false;
    bool isFloat = false;
    bool swaps = false;
    bool retries = false;    // a swap that expects a value which it has read
    bool isAwaited = false;  // its result is used
  };

  // `keepsLocalsInRegisters` is true if ptxas has found no need for a stack frame.
  MachineCode(const Kernel& kernel, const TimeModel& time, bool keepsLocalsInRegisters);

  std::vector<Cost> costs;              // as in Kernel::code
  std::vector<std::uint32_t> accesses;  // their places in it
  std::uint32_t registers = 0;
  bool readsClock = false;
  bool onlyStampsTime = true;  // it never waits for the clock
  bool hasGlobalAtomics = false;
  bool mayWaitForBlocks = false;
};

}  // namespace warpbook::simulator
