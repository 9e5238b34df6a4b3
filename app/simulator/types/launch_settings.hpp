// All that the caller decides about a launch. A new setting belongs in core/repeats.hpp too.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/events.hpp"
#include "simulator/types/schedule.hpp"
#include "simulator/types/texture.hpp"
#include "simulator/types/time.hpp"

namespace warpbook::simulator {

struct LaunchSettings {
  report::Dimensions grid{1, 1, 1};
  report::Dimensions block{1, 1, 1};
  std::uint32_t dynamicSharedBytes = 0;
  std::vector<std::byte> parameters;          // KernelInfo::parameterBytes of them
  std::uint32_t blocksPerMultiprocessor = 1;  // that fit at once
  bool isCooperative = false;
  const Textures* textures = nullptr;
  Nanoseconds start = 0;
  std::optional<Nanoseconds> watchdog;
  // Like the watchdog, but on the nominal clock alone, which is the same for every card.
  std::optional<Nanoseconds> budget;
  // Only the blocks that the time model watches run. Their results are of no use.
  bool runsOnlySample = false;
  bool explainsSpeed = false;  // fills in Outcome::speed and Outcome::slowdowns
  // What ptxas made of the kernel, where that is known.
  struct Assembled {
    std::uint32_t registers = 0;
    std::uint32_t frameBytes = 0;
    std::uint32_t spillStoreBytes = 0;
    std::uint32_t spillLoadBytes = 0;

    auto operator<=>(const Assembled&) const = default;
  };
  std::optional<Assembled> assembled;
  Schedule schedule;
  std::uint64_t stackBytes = 1024;           // of each thread: cudaLimitStackSize
  std::uint64_t heapBytes = 8 << 20;         // for malloc and new: cudaLimitMallocHeapSize
  std::uint64_t mostPendingLaunches = 2048;  // cudaLimitDevRuntimePendingLaunchCount
  std::uint64_t heapUsed = 0;                // by earlier launches

  // Each of these may be left empty.
  // How much of the stack a call of this function takes on a card. Without it, `stackBytes` does
  // not apply.
  struct CardFrame {
    std::uint32_t bytes = 0;
    std::uint32_t savedBytes = 0;  // the part that holds its caller's registers
  };
  std::function<CardFrame(const std::string& symbol)> frameOnCard;
  // For cudaDeviceGetAttribute in a kernel.
  std::function<std::optional<int>(int attribute)> attributeOfDevice;
  // The name of the __device__ variable whose shadow variable on the host has that address.
  std::function<std::optional<std::string>(std::uint64_t address)> variableShadowedAt;
  // Told of each finished block.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
};

}  // namespace warpbook::simulator
