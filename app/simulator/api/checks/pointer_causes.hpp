// What a pointer is, when a call wanted CUDA's memory and it is not.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

enum class HostPointer {
  ShadowVariable,    // the host's own copy of a device variable, which no kernel sees
  AddressOfPointer,  // of one that points to CUDA's memory
  Variable,
  Heap,
  Wild,  // to no memory at all, as one that was never set may be
};

struct PointerCause {
  HostPointer cause = HostPointer::Wild;
  TextOrSite name;  // of the variable, or of the memory that is pointed to
};

PointerCause explainHostPointer(Device& device, CUdeviceptr address);

// The pointer that is kept at a host address; 0 if that cannot be read.
CUdeviceptr pointerKeptAt(CUdeviceptr address);

// Resetting the device, or destroying a context, frees all its memory.
bool wasFreedWithContext(const Allocation& allocation);
// The current call was given memory that has been freed.
CUresult reportUseAfterFree(const Allocation& freed);

}  // namespace warpbook::simulator
