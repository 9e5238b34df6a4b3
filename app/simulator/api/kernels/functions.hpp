// What a kernel needs of a multiprocessor, and how many of its blocks fit on one.
#pragma once

#include "simulator/api/kernels/assembler.hpp"
#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

CUresult getFunctionAttribute(Device& device, int* value, int attribute, CUfunction function);
CUresult setFunctionAttribute(Device& device, CUfunction function, int attribute, int value);
CUresult getOccupancy(Device& device, int* blocks, CUfunction function, int threads,
                      std::size_t dynamicSharedBytes);
CUresult getBestBlockSize(Device& device, int* grid, int* block, CUfunction function,
                          const std::function<std::size_t(int threads)>& sharedBytes, int limit);
CUresult getSpareSharedMemory(Device& device, std::size_t* bytes, CUfunction function, int blocks,
                              int threads);
// Of the cache or of the banks: checked, and of no effect.
CUresult setFunctionPreference(const Device& device, CUfunction function, int preference);
CUresult getFunctionName(Device& device, const char** name, CUfunction function);
CUresult getParameter(Device& device, CUfunction function, std::size_t index, std::size_t* offset,
                      std::size_t* bytes);

// Nothing if ptxas could not tell.
std::optional<Resources> resourcesOf(const Device& device, const Function& function);

int largestBlock(const Device& device, const Function& function, int registers);

// How many such blocks fit on a multiprocessor at once.
int residentBlocks(const Device& device, const Function& function, int registers, int threads,
                   std::size_t dynamicSharedBytes);

}  // namespace warpbook::simulator
