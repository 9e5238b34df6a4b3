// How long things take on the profiled card. docs/reference/simulator.md explains the model.
#pragma once

#include <array>
#include <cstdint>

#include "simulator/machine/profile.hpp"
#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

// Time is kept in whole numbers, so that a duration does not depend on when it starts.
using Nanoseconds = std::uint64_t;
using Ticks = std::uint64_t;
inline constexpr Ticks kTicksPerCycle = 256;

struct TimeModel {
  explicit TimeModel(const Profile& profile);

  // Sets the waitTicks and issueTicks of every instruction.
  void assignCosts(Kernel& kernel) const;

  [[nodiscard]] Nanoseconds toNanoseconds(Ticks ticks) const;
  [[nodiscard]] Ticks toTicks(Nanoseconds nanoseconds) const;
  [[nodiscard]] Nanoseconds deviceTransfer(std::uint64_t bytes) const;
  [[nodiscard]] Nanoseconds hostCopy(std::uint64_t bytes) const;
  [[nodiscard]] Nanoseconds allocation(std::uint64_t bytes) const;

  // On the device.
  double ticksPerNanosecond;
  std::array<std::uint32_t, kUnits> latency{};  // ticks until a result can be used
  std::array<std::uint32_t, kUnits> issue{};    // ticks of the whole multiprocessor
  Ticks blockDispatch;
  Nanoseconds kernelStart;
  double deviceBytesPerNanosecond;

  // On the host.
  Nanoseconds call;
  Nanoseconds launch;
  Nanoseconds eventRecord;
  Nanoseconds wakeUp;
  Nanoseconds copyStart;
  Nanoseconds smallAllocation;
  Nanoseconds largeAllocation;
  Nanoseconds compileStart;
  Nanoseconds compileKernel;
  Nanoseconds contextCreation;
  double hostBytesPerNanosecond;
};

}  // namespace warpbook::simulator
