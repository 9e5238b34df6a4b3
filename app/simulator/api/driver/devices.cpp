// The driver API: start-up, the device, contexts and the names of statuses.
#include <dlfcn.h>

#include <cublas_v2.h>
#include <curand.h>
#include <string>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/calls/refused.hpp"
#include "simulator/api/calls/status_text.hpp"
#include "simulator/api/entry/entry.hpp"
#include "simulator/api/state/attributes.hpp"
#include "simulator/api/state/device.hpp"
#include "simulator/api/streams/streams.hpp"

using namespace warpbook::simulator;

namespace {

CUresult onDevice(CUdevice ordinal, const Body& body, const char* name = __builtin_FUNCTION()) {
  return enterDevice(Needs::Driver, ordinal, body, name);
}

CUresult createContext(Device& device, CUcontext* context, unsigned flags) {
  if (context == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (const CUresult sticky = device.timeline.stickyError()) return sticky;
  if (const CUresult status = setFlags(device, flags)) return status;
  *context = device.newHandle<CUcontext>();
  device.createdContexts.push_back(*context);
  device.timeline.spend(device.hostTimes.contextCreation);
  pushContext(*context);
  return CUDA_SUCCESS;
}

bool isKnown(const Device& device, CUcontext context) {
  return context == device.primaryContext || isLive(device, context);
}

}  // namespace

int warpbook::simulator::refuseEntryPoint(const char* name) {
  const Call call(name);
  const CUresult status = refuseFunction(Call::name());
  if (Call::name().starts_with("cublas")) return CUBLAS_STATUS_NOT_SUPPORTED;
  return Call::name().starts_with("curand") ? int{CURAND_STATUS_TYPE_ERROR} : int{status};
}

// The modelled time of all calls so far. Reading it runs no queued work.
extern "C" std::uint64_t warpbookSimulatedNanoseconds() { return hostClock() - hostWorkSoFar(); }

// The tap calls this before and after its own work, which is not the program's.
extern "C" void warpbookSimulatorStopClocks(bool stop) {
  stop ? SimulatorTime::begin() : SimulatorTime::end();
}

// NVRTC and NVIDIA's tools ask any driver for its private functions, and do without them. The
// program has asked for nothing, so nothing is reported.
CUresult cuGetExportTable(const void**, const CUuuid*) { return CUDA_ERROR_NOT_SUPPORTED; }

// Only the forms that the toolkit's header declares exist, whichever version is asked for.
CUresult cuGetProcAddress(const char* name, void** function, int /*version*/, cuuint64_t flags,
                          CUdriverProcAddressQueryResult* result) {
  if (name == nullptr || function == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const bool perThread = flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
  *function = nullptr;
  for (const char* version : {"", "_v2", "_v3", "_v4"}) {
    for (const char* ending : {perThread ? "_ptds" : "", perThread ? "_ptsz" : "", ""}) {
      if (*function == nullptr)
        *function = dlsym(RTLD_DEFAULT, (std::string(name) + version + ending).c_str());
    }
  }
  answer(result,
         *function != nullptr ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult status, const char** name) {
  const char* found = findStatusName(status, false);
  return answer(name, found) == CUDA_SUCCESS && found != nullptr ? CUDA_SUCCESS
                                                                 : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult status, const char** description) {
  if (const CUresult unknown = cuGetErrorName(status, description)) return unknown;
  return answer(description, describeStatus(status, false));
}

CUresult cuInit(unsigned flags) {
  return flags == 0 ? initialise() : Call("cuInit").conclude(CUDA_ERROR_INVALID_VALUE);
}

CUresult cuDriverGetVersion(int* version) { return answer(version, CUDA_VERSION); }

CUresult cuDeviceGetCount(int* count) {
  return enter(Needs::Driver, [&](Device&) { return answer(count, 1); });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return onDevice(ordinal, [&](Device&) { return answer(device, ordinal); });
}

CUresult cuDeviceGetName(char* name, int capacity, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    if (name == nullptr || capacity <= 0) return CUDA_ERROR_INVALID_VALUE;
    name[device.profile.name.copy(name, capacity - 1)] = '\0';
    return CUDA_SUCCESS;
  });
}

CUresult cuDeviceTotalMem(std::size_t* bytes, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    return answer(bytes, device.profile.integer("totalGlobalMem"));
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) { return getAttribute(device, value, attribute); });
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    answer(major, device.profile.integer("major"));
    return answer(minor, device.profile.integer("minor"));
  });
}

CUresult cuDeviceGetPCIBusId(char* text, int capacity, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device&) { return getBusId(text, capacity); });
}

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device&) { return answer(uuid, CUuuid{}); });
}

CUresult cuDeviceCanAccessPeer(int* can, CUdevice ordinal, CUdevice peer) {
  return onDevice(ordinal | peer, [&](Device&) { return answer(can, 0); });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    if (context != nullptr) ++device.primaryRetains;
    return answer(context, device.primaryContext);
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    if (device.primaryRetains == 0) return CUDA_ERROR_INVALID_CONTEXT;
    if (--device.primaryRetains == 0) clearContext(device, device.primaryContext);
    return CUDA_SUCCESS;
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    clearContext(device, device.primaryContext);
    return CUDA_SUCCESS;
  });
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice ordinal, unsigned flags) {
  return onDevice(ordinal, [&](Device& device) { return setFlags(device, flags); });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice ordinal, unsigned* flags, int* active) {
  return onDevice(ordinal, [&](Device& device) {
    answer(flags, device.settings.flags);
    return answer(active, device.primaryRetains > 0);
  });
}

#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* options, unsigned flags,
                     CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) {
    if (options != nullptr &&
        (options->execAffinityParams != nullptr || options->cigParams != nullptr)) {
      return refuse("CUctxCreateParams");
    }
    return createContext(device, context, flags);
  });
}
#else
CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice ordinal) {
  return onDevice(ordinal, [&](Device& device) { return createContext(device, context, flags); });
}
#endif

CUresult cuCtxDestroy(CUcontext context) {
  return enter(Needs::Driver, [&](Device& device) {
    if (context == nullptr) return CUDA_ERROR_INVALID_VALUE;
    if (std::erase(device.createdContexts, context) == 0) return CUDA_ERROR_INVALID_CONTEXT;
    clearContext(device, context);
    if (currentContext() == context) popContext();
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return enter(Needs::Driver, [&](Device&) { return answer(context, currentContext()); });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return enter(Needs::Driver, [&](Device& device) {
    if (context != nullptr && !isKnown(device, context)) return CUDA_ERROR_INVALID_CONTEXT;
    popContext();
    if (context != nullptr) pushContext(context);
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return enter(Needs::Driver, [&](Device& device) {
    if (!isKnown(device, context)) return CUDA_ERROR_INVALID_CONTEXT;
    pushContext(context);
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return enter(Needs::Driver, [&](Device&) {
    CUcontext popped = popContext();
    if (context != nullptr) *context = popped;
    return popped != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
  });
}

// Libraries ask this to learn whether there is a context.
CUresult cuCtxGetDevice(CUdevice* ordinal) {
  if (currentDevice() != nullptr && currentContext() == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  return enter(Needs::Context, [&](Device&) { return answer(ordinal, 0); });
}

CUresult cuCtxSynchronize() { return enter(Needs::Context, waitForDevice); }

CUresult cuCtxGetFlags(unsigned* flags) {
  return enter(Needs::Context,
               [&](Device& device) { return answer(flags, device.settings.flags); });
}

CUresult cuCtxSetFlags(unsigned flags) {
  return enter(Needs::Context, [&](Device& device) { return setFlags(device, flags); });
}

CUresult cuCtxGetApiVersion(CUcontext /*context*/, unsigned* version) {
  return enter(Needs::Context, [&](Device&) { return answer(version, 3020); });
}

CUresult cuCtxGetLimit(std::size_t* value, CUlimit limit) {
  return enter(Needs::Context, [&](Device& device) { return getLimit(device, value, limit); });
}

CUresult cuCtxSetLimit(CUlimit limit, std::size_t value) {
  return enter(Needs::Context, [&](Device& device) { return setLimit(device, limit, value); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache* preference) {
  return enter(Needs::Context,
               [&](Device& device) { return answer(preference, device.settings.cachePreference); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache preference) {
  return enter(Needs::Context,
               [&](Device& device) { return setCachePreference(device, preference); });
}

// The call with which old tutorials end a context.
CUresult cuCtxDetach(CUcontext context) { return cuCtxDestroy(context); }

// No profiler is ever attached.
extern "C" CUresult cuProfilerStart() {
  return enter(Needs::Context, [&](Device&) { return CUDA_SUCCESS; });
}

extern "C" CUresult cuProfilerStop() {
  return enter(Needs::Context, [&](Device&) { return CUDA_SUCCESS; });
}
