// What the runtime API adds to every call: it starts the driver and a context by itself, and
// remembers the last error.
#pragma once

#include <cuda_runtime_api.h>

#include "simulator/api/entry/entry.hpp"

namespace warpbook::simulator {

// Keeps a failure for cudaGetLastError, and returns it. The two APIs number their statuses alike.
cudaError_t remember(cudaError_t status);
inline cudaError_t remember(CUresult status) { return remember(static_cast<cudaError_t>(status)); }

inline cudaError_t onDevice(int ordinal, const Body& body,
                            const char* name = __builtin_FUNCTION()) {
  return remember(enterDevice(Needs::RuntimeDriver, ordinal, body, name));
}

// In the thread's current context, or in the primary one if it has none.
inline cudaError_t inContext(const Body& body, const char* name = __builtin_FUNCTION()) {
  return remember(enter(Needs::RuntimeContext, body, name));
}

inline CUarray asArray(cudaArray_const_t array) {
  return reinterpret_cast<CUarray>(const_cast<cudaArray_t>(array));
}

}  // namespace warpbook::simulator
