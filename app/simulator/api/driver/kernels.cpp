// The driver API: functions and launches.
#include "simulator/api/entry/entry.hpp"
#include "simulator/api/kernels/functions.hpp"
#include "simulator/api/kernels/launching.hpp"

using namespace warpbook::simulator;

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return enter(Needs::Context, [&](Device& device) {
    return getFunctionAttribute(device, value, attribute, function);
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return enter(Needs::Context, [&](Device& device) {
    return setFunctionAttribute(device, function, attribute, value);
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int threads,
                                                     std::size_t dynamicSharedBytes) {
  return enter(Needs::Context, [&](Device& device) {
    return getOccupancy(device, blocks, function, threads, dynamicSharedBytes);
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ,
                        unsigned dynamicSharedBytes, CUstream stream, void** arguments,
                        void** extra) {
  const LaunchRequest request{.function = function,
                              .grid = {gridX, gridY, gridZ},
                              .block = {blockX, blockY, blockZ},
                              .dynamicSharedBytes = dynamicSharedBytes,
                              .stream = stream,
                              .arguments = arguments,
                              .extra = extra};
  return enter(Needs::Context, [&](Device& device) { return launchKernel(device, request); });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned dynamicSharedBytes, CUstream stream,
                                   void** arguments) {
  const LaunchRequest request{.function = function,
                              .grid = {gridX, gridY, gridZ},
                              .block = {blockX, blockY, blockZ},
                              .dynamicSharedBytes = dynamicSharedBytes,
                              .stream = stream,
                              .arguments = arguments,
                              .isCooperative = true};
  return enter(Needs::Context, [&](Device& device) { return launchKernel(device, request); });
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* wish, CUfunction function, void** arguments,
                          void** extra) {
  return enter(Needs::Context, [&](Device& device) {
    if (wish == nullptr) return CUDA_ERROR_INVALID_VALUE;
    bool isCooperative = false;
    for (const CUlaunchAttribute& attribute : std::span(wish->attrs, wish->numAttrs)) {
      isCooperative |=
          attribute.id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE && attribute.value.cooperative != 0;
      if (const CUresult status = checkLaunchAttribute(attribute.id)) return status;
    }
    return launchKernel(device, {.function = function,
                                 .grid = {wish->gridDimX, wish->gridDimY, wish->gridDimZ},
                                 .block = {wish->blockDimX, wish->blockDimY, wish->blockDimZ},
                                 .dynamicSharedBytes = wish->sharedMemBytes,
                                 .stream = wish->hStream,
                                 .arguments = arguments,
                                 .extra = extra,
                                 .isCooperative = isCooperative});
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, CUfunction function,
                                                              int threads,
                                                              std::size_t dynamicSharedBytes,
                                                              unsigned /*flags*/) {
  return enter(Needs::Context, [&](Device& device) {
    return getOccupancy(device, blocks, function, threads, dynamicSharedBytes);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* grid, int* block, CUfunction function,
                                          CUoccupancyB2DSize bytesFor, std::size_t bytes,
                                          int limit) {
  return enter(Needs::Context, [&](Device& device) {
    const auto sharedBytes = [&](int threads) {
      return bytesFor != nullptr ? bytesFor(threads) : bytes;
    };
    return getBestBlockSize(device, grid, block, function, sharedBytes, limit);
  });
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int* grid, int* block, CUfunction function,
                                                   CUoccupancyB2DSize bytesFor, std::size_t bytes,
                                                   int limit, unsigned /*flags*/) {
  return cuOccupancyMaxPotentialBlockSize(grid, block, function, bytesFor, bytes, limit);
}

CUresult cuOccupancyAvailableDynamicSMemPerBlock(std::size_t* bytes, CUfunction function,
                                                 int blocks, int threads) {
  return enter(Needs::Context, [&](Device& device) {
    return getSpareSharedMemory(device, bytes, function, blocks, threads);
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
  return enter(Needs::Context,
               [&](Device& device) { return setFunctionPreference(device, function, preference); });
}

CUresult cuFuncGetName(const char** name, CUfunction function) {
  return enter(Needs::Context,
               [&](Device& device) { return getFunctionName(device, name, function); });
}

CUresult cuFuncGetParamInfo(CUfunction function, std::size_t index, std::size_t* offset,
                            std::size_t* bytes) {
  return enter(Needs::Context, [&](Device& device) {
    return getParameter(device, function, index, offset, bytes);
  });
}
