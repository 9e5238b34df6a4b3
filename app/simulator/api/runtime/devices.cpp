// The runtime API: errors, the device and its context.
#include <dlfcn.h>
#include <utility>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/calls/refused.hpp"
#include "simulator/api/calls/status_text.hpp"
#include "simulator/api/kernels/registration.hpp"
#include "simulator/api/runtime/entry.hpp"
#include "simulator/api/state/attributes.hpp"
#include "simulator/api/streams/streams.hpp"

using namespace warpbook::simulator;

namespace {

thread_local cudaError_t lastError = cudaSuccess;

// The simulator's driver library is loaded whenever this one is.
CUresult findDriverFunction(const char* name, void** function, int version, std::uint64_t flags,
                            cudaDriverEntryPointQueryResult* result) {
  auto* const find =
      reinterpret_cast<decltype(&cuGetProcAddress)>(dlsym(RTLD_DEFAULT, "cuGetProcAddress_v2"));
  if (find == nullptr) return CUDA_ERROR_NOT_SUPPORTED;
  return find(name, function, version, flags,
              reinterpret_cast<CUdriverProcAddressQueryResult*>(result));
}

}  // namespace

cudaError_t warpbook::simulator::remember(cudaError_t status) {
  if (status != cudaSuccess && status != cudaErrorNotReady) lastError = status;
  return status;
}

int warpbook::simulator::refuseEntryPoint(const char* name) {
  const Call call(name);
  return remember(refuseFunction(Call::name()));
}

cudaError_t cudaGetLastError() { return std::exchange(lastError, cudaSuccess); }

cudaError_t cudaPeekAtLastError() { return lastError; }

const char* cudaGetErrorName(cudaError_t status) { return statusName(status, true); }

const char* cudaGetErrorString(cudaError_t status) { return describeStatus(status, true); }

cudaError_t cudaDriverGetVersion(int* version) { return remember(answer(version, CUDA_VERSION)); }

cudaError_t cudaRuntimeGetVersion(int* version) {
  return remember(answer(version, CUDART_VERSION));
}

cudaError_t cudaGetDeviceCount(int* count) {
  answer(count, 0);
  return onDevice(0, [&](Device&) { return answer(count, 1); });
}

cudaError_t cudaGetDevice(int* ordinal) {
  return onDevice(0, [&](Device&) { return answer(ordinal, 0); });
}

cudaError_t cudaSetDevice(int ordinal) {
  return onDevice(ordinal, [](Device& device) {
    usePrimaryContext(device);
    return CUDA_SUCCESS;
  });
}

// The only device is the best match for any wish.
cudaError_t cudaChooseDevice(int* ordinal, const cudaDeviceProp* wanted) {
  return onDevice(0, [&](Device&) {
    return wanted != nullptr ? answer(ordinal, 0) : CUDA_ERROR_INVALID_VALUE;
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int ordinal) {
  return onDevice(ordinal,
                  [&](Device& device) { return answer(properties, propertiesOf(device.profile)); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int ordinal) {
  return onDevice(ordinal, [&](Device& device) { return getAttribute(device, value, attribute); });
}

cudaError_t cudaDeviceSynchronize() { return inContext(waitForDevice); }

cudaError_t cudaDeviceReset() {
  return onDevice(0, [](Device& device) {
    clearContext(device, device.primaryContext);
    return reloadManagedVariables(device);
  });
}

// What old tutorials call them. CUDA 13 has dropped these names.
#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaThreadSetLimit(cudaLimit limit, std::size_t value) {
  return cudaDeviceSetLimit(limit, value);
}

cudaError_t cudaThreadGetLimit(std::size_t* value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}

cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* preference) {
  return cudaDeviceGetCacheConfig(preference);
}
#endif

cudaError_t cudaInitDevice(int ordinal, unsigned deviceFlags, unsigned flags) {
  return onDevice(ordinal, [&](Device& device) {
    return (flags & cudaInitDeviceFlagsAreValid) != 0 ? setFlags(device, deviceFlags)
                                                      : CUDA_SUCCESS;
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int capacity, int ordinal) {
  return onDevice(ordinal, [&](Device&) { return getBusId(text, capacity); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return onDevice(0, [&](Device& device) { return setFlags(device, flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return onDevice(
      0, [&](Device& device) { return answer(flags, device.settings.flags | cudaDeviceMapHost); });
}

cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit limit) {
  return inContext([&](Device& device) { return getLimit(device, value, limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
  return inContext([&](Device& device) { return setLimit(device, limit, value); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return inContext(
      [&](Device& device) { return answer(preference, device.settings.cachePreference); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return inContext([&](Device& device) { return setCachePreference(device, preference); });
}

// Only Kepler cards could change the width of a bank.
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* width) {
  return inContext([&](Device&) { return answer(width, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*width*/) {
  return inContext([&](Device&) { return CUDA_SUCCESS; });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return inContext([&](Device&) { return CUDA_SUCCESS; });
}

// A device is not its own peer, and there is no other.
cudaError_t cudaDeviceCanAccessPeer(int* can, int ordinal, int peer) {
  return onDevice(ordinal | peer, [&](Device&) { return answer(can, 0); });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) {
  return onDevice(peer, [&](Device&) { return CUDA_ERROR_PEER_ACCESS_UNSUPPORTED; });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return onDevice(peer, [&](Device&) { return CUDA_ERROR_PEER_ACCESS_NOT_ENABLED; });
}

// No profiler is ever attached.
extern "C" cudaError_t cudaProfilerStart() {
  return inContext([&](Device&) { return CUDA_SUCCESS; });
}

extern "C" cudaError_t cudaProfilerStop() {
  return inContext([&](Device&) { return CUDA_SUCCESS; });
}

cudaError_t cudaGetDriverEntryPoint(const char* name, void** function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult* result) {
  return remember(findDriverFunction(name, function, CUDA_VERSION, flags, result));
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* name, void** function, unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult* result) {
  return remember(findDriverFunction(name, function, static_cast<int>(version), flags, result));
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}
