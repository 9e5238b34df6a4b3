// What managed memory may not do where a device lacks concurrentManagedAccess, as under Windows and
// WSL2. The simulated card has it, so these are warnings.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// With CU_MEM_ATTACH_GLOBAL, _HOST or _SINGLE. The last takes a resolved stream.
void attachManaged(CUdeviceptr start, unsigned flags, CUstream stream = nullptr);

// The current call prefetches, or gives advice that names the device.
void warnOfManagedHint(const Device& device);

// Managed memory that such a device would keep from the host now, and a kernel that is the reason.
struct KeptFromHost {
  Region region;
  SharedOperation kernel;
};
std::vector<KeptFromHost> managedKeptFromHost(const Device& device);

// After a launch has run.
void warnIfAttachedToHost(const Device& device, const Operation& kernel);

}  // namespace warpbook::simulator
