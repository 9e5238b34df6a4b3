// What a caller must know of a kernel to launch it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/events.hpp"

namespace warpbook::simulator {

struct KernelInfo {
  struct Parameter {
    std::uint64_t offset = 0;  // in LaunchSettings::parameters
    std::uint64_t bytes = 0;
  };

  std::string name;  // its symbol
  std::vector<Parameter> parameters;
  std::uint64_t parameterBytes = 0;
  std::uint64_t localBytes = 0;  // for one thread, before it makes any call
  std::uint64_t staticSharedBytes = 0;
  std::uint64_t maxThreads = 0;  // 0 when the kernel sets no bound
  std::optional<report::Dimensions> requiredBlock;
  std::string unsupported;  // why it cannot be launched at all
  // If not, the compiler knows how much stack the kernel needs, and a card gives it that much.
  bool canRecurse = false;
  bool hasAtomicOrVolatile = false;
  bool hasSystemAtomic = false;  // as of atomicAdd_system
  bool hasSystemFence = false;   // __threadfence_system
};

}  // namespace warpbook::simulator
