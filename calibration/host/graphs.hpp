// What a graph of kernels costs: its launch on the host, and each kernel on the device.
#pragma once

#include "stopwatch.hpp"

namespace calibration {

inline cudaGraphExec_t graphOfKernels(int count) {
  cudaGraph_t graph = nullptr;
  require(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal), "A capture");
  repeat(count, [] { doNothing<<<1, 1, 0, cudaStreamPerThread>>>(); });
  require(cudaStreamEndCapture(cudaStreamPerThread, &graph), "cudaStreamEndCapture");
  cudaGraphExec_t runnable = nullptr;
  require(cudaGraphInstantiate(&runnable, graph, 0), "cudaGraphInstantiate");
  cudaGraphDestroy(graph);
  return runnable;
}

inline void measureGraphs() {
  const EventPair events;
  cudaGraphExec_t shorter = graphOfKernels(kBurst);
  cudaGraphExec_t longer = graphOfKernels(2 * kBurst);
  const auto onDevice = [&](cudaGraphExec_t graph) {
    return median(11, [&] { return whenQueued(events, [&] { cudaGraphLaunch(graph, nullptr); }); });
  };
  printTime("graphLaunch", hostCostOf([&] { cudaGraphLaunch(shorter, nullptr); }));
  printTime("graphKernelStart", (onDevice(longer) - onDevice(shorter)) / kBurst);
  cudaGraphExecDestroy(shorter);
  cudaGraphExecDestroy(longer);
}

}  // namespace calibration
