// The runtime API's calls about a kernel. Each is about the edited kernel, if there is one.
#include <cuda_runtime_api.h>

#include "tap/handles.hpp"
#include "tap/recorder.hpp"

using warpbook::tap::About;
using warpbook::tap::inForce;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return TAP_CALL(cudaFuncGetAttributes, About{}, attributes, inForce(kernel));
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return TAP_CALL(cudaFuncSetAttribute, About{}, inForce(kernel), attribute, value);
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache preference) {
  return TAP_CALL(cudaFuncSetCacheConfig, About{}, inForce(kernel), preference);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t sharedBytes) {
  return TAP_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor, About{}, blocks, inForce(kernel),
                  threads, sharedBytes);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads, size_t sharedBytes,
                                                                   unsigned flags) {
  return TAP_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, About{}, blocks,
                  inForce(kernel), threads, sharedBytes, flags);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* kernel, int blocks,
                                                      int threads) {
  return TAP_CALL(cudaOccupancyAvailableDynamicSMemPerBlock, About{}, bytes, inForce(kernel),
                  blocks, threads);
}

cudaError_t cudaGetKernel(cudaKernel_t* handle, const void* kernel) {
  const void* edited = inForce(kernel);
  const cudaError_t status = TAP_NEXT(cudaGetKernel)(handle, kernel);
  if (status == cudaSuccess && edited != kernel)
    *handle = static_cast<cudaKernel_t>(const_cast<void*>(edited));
  return status;
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel) {
  const cudaError_t status = TAP_NEXT(cudaGetFuncBySymbol)(function, kernel);
  if (status == cudaSuccess && inForce(kernel) != kernel)
    *function = warpbook::tap::kernelOf(kernel).function;
  return status;
}
