// How long the host's calls take on the profiled card, and the fixed costs around the device's
// work. docs/reference/host-time.md explains each, and calibration/host.cu measures them.
#pragma once

#include <cstdint>

#include "simulator/device/profile.hpp"
#include "simulator/types/time.hpp"

namespace warpbook::simulator {

// Work that has a fixed cost, and then moves bytes at a steady rate.
struct TransferCost {
  Nanoseconds start = 0;
  double bytesPerNanosecond = 1;

  [[nodiscard]] Nanoseconds ofBytes(std::uint64_t bytes) const {
    return static_cast<Nanoseconds>(static_cast<double>(bytes) / bytesPerNanosecond);
  }
  [[nodiscard]] Nanoseconds of(std::uint64_t bytes) const { return start + ofBytes(bytes); }
};

struct HostTimes {
  // Throws std::runtime_error if the profile lacks a number, or if a rate is 0.
  explicit HostTimes(const Profile& profile);

  [[nodiscard]] Nanoseconds allocation(std::uint64_t bytes) const;

  // Of the host.
  Nanoseconds call;
  Nanoseconds launch;
  Nanoseconds graphLaunch;
  Nanoseconds eventRecord;
  Nanoseconds wakeUp;  // from the end of the device's work until a wait returns
  Nanoseconds smallAllocation;
  Nanoseconds largeAllocation;
  Nanoseconds compileStart;
  Nanoseconds compileKernel;
  Nanoseconds contextCreation;
  TransferCost pageableCopy;  // its start is the call of any copy between host and device
  TransferCost pinning;
  TransferCost registering;
  TransferCost hostFaults;

  // Of the device.
  Nanoseconds kernelStart;
  Nanoseconds graphKernelStart;
  Nanoseconds eventMark;
  Nanoseconds deviceCopyStart;  // and of a fill
  TransferCost pinnedCopy;
  TransferCost kernelFaults;
  TransferCost prefetch;
  TransferCost prefetchBack;
};

}  // namespace warpbook::simulator
