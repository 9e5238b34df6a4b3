// Checks a launch as CUDA does, and puts it in the device's queue.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

struct LaunchRequest {
  CUfunction function = nullptr;
  report::Dimensions grid{};
  report::Dimensions block{};
  std::size_t dynamicSharedBytes = 0;
  CUstream stream = nullptr;
  void** arguments = nullptr;  // a pointer to each
  void** extra = nullptr;      // or cuLaunchKernel's list that names one packed buffer
  bool isCooperative = false;
};

// Refuses one that would change what a kernel does. The rest are hints.
CUresult checkLaunchAttribute(int attribute);

CUresult launchKernel(Device& device, const LaunchRequest& request);
CUresult makeKernelNode(Device& device, GraphNode& node, const LaunchRequest& request);

}  // namespace warpbook::simulator
