// Runs one kernel launch: places its blocks on multiprocessors, runs them, and says how long that
// takes on the profiled card.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "simulator/machine/device_memory.hpp"
#include "simulator/machine/fault.hpp"
#include "simulator/machine/schedule.hpp"
#include "simulator/machine/time_model.hpp"
#include "simulator/observers/observer.hpp"

namespace warpbook::simulator {

// All that the blocks of a launch have in common. Only `memory` changes while they run.
struct Launch {
  const Kernel& kernel;
  DeviceMemory& memory;
  const TimeModel& time;
  report::Dimensions grid{1, 1, 1};
  report::Dimensions block{1, 1, 1};
  std::uint32_t dynamicSharedBytes = 0;
  std::vector<std::byte> parameters;  // kernel.parameterBytes of them
  std::uint32_t multiprocessors = 1;
  std::uint32_t blocksPerMultiprocessor = 1;  // that fit at once
  Nanoseconds start = 0;
  std::optional<Nanoseconds> watchdog;
  Schedule schedule;
  std::uint64_t stackBytes = 1024;  // of each thread: cudaLimitStackSize
  // What each of the kernel's routines takes of that on a card. Empty if the limit does not apply.
  std::vector<std::uint32_t> cardFrameBytes;
  std::uint64_t heapBytes = 8 << 20;  // for malloc and new: cudaLimitMallocHeapSize
  std::uint64_t heapUsed = 0;         // by earlier launches
  // The name of the __device__ variable whose stand-in on the host has that address.
  std::function<std::optional<std::string>(std::uint64_t address)> variableShadowedAt;
  std::vector<Observer*> observers;
  bool endsEndlessLoops = false;  // with a timeout that has a message, where it can be sure
  bool isRehearsal = false;       // what it allocates and frees is undone at its end
  // Told of each finished block.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
};

inline constexpr std::size_t kMostOutputBytes = 64 << 20;

struct Outcome {
  Nanoseconds duration = 0;
  std::optional<Fault> fault;
  std::string output;                     // of printf, for stdout
  std::string errors;                     // of assert, for stderr
  std::uint64_t outputBytesLost = 0;      // beyond kMostOutputBytes
  std::optional<std::uint64_t> heapUsed;  // afterwards, if it called malloc or free
};

inline std::uint64_t volume(const report::Dimensions& size) {
  return std::uint64_t{size[0]} * size[1] * size[2];
}

Outcome run(const Launch& launch);

}  // namespace warpbook::simulator
