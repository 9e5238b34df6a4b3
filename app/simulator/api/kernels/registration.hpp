// Before main, code that nvcc generates registers each file's fat binary, and the host function or
// variable that stands for each of its kernels and variables. The runtime API names them by those.
#pragma once

#include "simulator/api/state/device.hpp"
#include "simulator/api/state/registry.hpp"

namespace warpbook::simulator {

FatBinary* registerBinary(const void* wrapper);
void unregisterBinary(FatBinary* binary);
void registerKernel(FatBinary* binary, const void* hostFunction, const char* name);
void registerVariable(FatBinary* binary, const void* hostVariable, std::size_t bytes,
                      const char* name);
// Host code reaches a __managed__ variable through that pointer, which loading sets.
void registerManaged(FatBinary* binary, void** hostPointer, const char* name);

// On first use, and again if its context has been reset.
CUresult loadBinary(Device& device, FatBinary& binary);
CUresult reloadManagedVariables(Device& device);

// A function's handle is taken as it is.
CUresult resolveKernel(Device& device, const void* hostFunction, CUfunction& function);
CUresult resolveSymbol(Device& device, const void* symbol, Region& variable);

}  // namespace warpbook::simulator
