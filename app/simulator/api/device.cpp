#include "simulator/api/device.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <thread>
#include <utility>

#include "simulator/api/attributes.hpp"
#include "simulator/api/host_watch.hpp"
#include "simulator/api/messages.hpp"
#include "simulator/api/timers.hpp"

namespace warpbook::simulator {
namespace {

// Never destroyed: a program may still call CUDA from its own destructors.
std::atomic<Device*> theDevice = nullptr;

// Plain data, for the same reason.
struct ContextStack {
  std::array<CUcontext, 256> contexts;
  std::size_t depth;
};
thread_local ContextStack stack;
thread_local bool runningHostFunction = false;

constexpr std::chrono::seconds kIdleTime(1);

long numberIn(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtol(text, nullptr, 10) : 0;
}

std::uint64_t memoryCap(const Profile& profile) {
  const std::int64_t card = profile.integer("totalGlobalMem");
  const long mebibytes = std::min(numberIn("WARPBOOK_SIMULATOR_MEMORY_MB"), card >> 20);
  return mebibytes > 0 ? mebibytes << 20 : std::min(profile.integer("simulatedMemoryBytes"), card);
}

CUresult prepare(Device& device, Needs needs) {
  if (needs == Needs::Driver || needs == Needs::RuntimeDriver) return CUDA_SUCCESS;
  const bool wantsPrimary =
      currentContext() == nullptr || currentContext() == device.primaryContext;
  if (needs == Needs::RuntimeContext && wantsPrimary) usePrimaryContext(device);
  if (currentContext() == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  if (!isLive(device, currentContext())) return CUDA_ERROR_CONTEXT_IS_DESTROYED;
  return device.timeline.stickyError();
}

CUresult createDevice() {
  const char* chosen = std::getenv("WARPBOOK_SIMULATOR_PROFILE");
  const std::string path =
      chosen != nullptr && *chosen != '\0' ? chosen : assetPath("profiles/h100.json");
  try {
    theDevice = new Device(readProfile(path));
    if (checking()) catchHostFaults();
    return CUDA_SUCCESS;
  } catch (const std::runtime_error& error) {
    return reportBadProfile(path, error.what());
  }
}

}  // namespace

Device::Device(Profile card)
    : profile(std::move(card)), time(profile), memory(memoryCap(profile)), timeline(time) {
  checkAttributes(profile);
  if (checking()) memory.trackWrites();
  const long milliseconds = numberIn("WARPBOOK_SIMULATOR_WATCHDOG_MS");
  if (milliseconds <= 0) return;
  watchdog = milliseconds * 1'000'000;
  profile.numbers["cudaDevAttrKernelExecTimeout"] = 1;
}

CUresult initialise() {
  static const CUresult status = createDevice();
  return status;
}

Device* currentDevice() { return theDevice; }

CUresult enter(Needs needs, const Body& body, const char* name) {
  Call call(name);
  if (runningHostFunction)
    return blame({.message = {"api.call_in_callback", {Call::name()}}}, CUDA_ERROR_NOT_PERMITTED);
  if (needs == Needs::RuntimeDriver || needs == Needs::RuntimeContext) {
    if (const CUresult status = initialise()) return status;
  }
  Device* const device = theDevice;
  if (device == nullptr) return call.conclude(CUDA_ERROR_NOT_INITIALIZED);

  const std::scoped_lock lock(device->mutex);
  ++device->calls;
  device->timeline.spend(device->time.call);
  CUresult status = prepare(*device, needs);
  try {
    if (status == CUDA_SUCCESS) status = body(*device);
  } catch (const std::bad_alloc&) {
    status = refuseWith({"api.host_memory_full", {Call::name()}}, CUDA_ERROR_OUT_OF_MEMORY);
  }
  if (checking()) {
    watchHost(*device);
    noteCallForTimers(*device);
  }
  return status == device->timeline.stickyError() ? status : call.conclude(status);
}

CUresult enterDevice(Needs needs, int ordinal, const Body& body, const char* name) {
  const auto onlyOne = [&](Device& device) {
    return ordinal == 0 ? body(device) : CUDA_ERROR_INVALID_DEVICE;
  };
  return enter(needs, onlyOne, name);
}

void callProgram(const std::function<void()>& function) {
  runningHostFunction = true;
  function();
  runningHostFunction = false;
}

bool inHostFunction() { return runningHostFunction; }

void serveIdleHost(Device& device) {
  static bool started = false;
  if (std::exchange(started, true)) return;
  std::thread([&device] {
    for (std::uint64_t calls = 0;;) {
      std::this_thread::sleep_for(kIdleTime);
      const std::unique_lock lock(device.mutex, std::try_to_lock);
      if (!lock || std::exchange(calls, device.calls) != device.calls) continue;
      device.timeline.runAll();
      if (checking()) watchHost(device);
    }
  }).detach();
}

Nanoseconds hostClock() {
  const Device* device = theDevice;
  return device != nullptr ? device->timeline.now() : 0;
}

CUcontext currentContext() {
  return stack.depth > 0 ? stack.contexts[(stack.depth - 1) % stack.contexts.size()] : nullptr;
}

// A program that pushes without ever popping overwrites its oldest entries.
void pushContext(CUcontext context) {
  stack.contexts[stack.depth++ % stack.contexts.size()] = context;
}

CUcontext popContext() {
  CUcontext context = currentContext();
  if (stack.depth > 0) --stack.depth;
  return context;
}

void usePrimaryContext(Device& device) {
  // The runtime holds one reference, so that the driver API's last release leaves it working.
  static bool retained = false;
  if (!std::exchange(retained, true) || device.primaryRetains == 0) ++device.primaryRetains;
  popContext();
  pushContext(device.primaryContext);
}

bool isLive(const Device& device, CUcontext context) {
  if (context == device.primaryContext) return device.primaryRetains > 0;
  return std::ranges::find(device.createdContexts, context) != device.createdContexts.end();
}

void clearContext(Device& device, CUcontext context) {
  device.timeline.synchronize();
  const auto isItsOwn = [&](const auto& entry) { return entry.second.context == context; };
  for (const auto& entry : device.allocations) {
    if (isItsOwn(entry)) device.memory.release(entry.first, Call::site());
  }
  std::erase_if(device.allocations, isItsOwn);
  std::erase_if(device.events, isItsOwn);
  std::erase_if(device.streams, isItsOwn);
  if (context == device.primaryContext) {
    device.settings = {};
    device.heapUsed.reset();
  }
  std::erase_if(device.functions,
                [&](const auto& entry) { return entry.second.module->context == context; });
  std::erase_if(device.modules,
                [&](const auto& entry) { return entry.second->context == context; });
}

CUresult getLimit(const Device& device, std::size_t* value, int limit) {
  if (limit < 0 || limit >= CU_LIMIT_MAX) return CUDA_ERROR_INVALID_VALUE;
  const auto found = device.settings.limits.find(limit);
  if (found != device.settings.limits.end()) return answer(value, found->second);
  if (limit != CU_LIMIT_PERSISTING_L2_CACHE_SIZE) return CUDA_ERROR_UNSUPPORTED_LIMIT;
  return answer(value, device.profile.integer("l2CacheSize") * 3 / 16);  // an H200's share
}

CUresult setLimit(Device& device, int limit, std::size_t value) {
  std::size_t old = 0;
  if (const CUresult status = getLimit(device, &old, limit)) return status;
  if (limit == CU_LIMIT_MALLOC_HEAP_SIZE && device.heapUsed.has_value())
    return blame({.message = {"api.heap_in_use", {Call::name()}}});
  device.settings.limits[limit] = value;
  return CUDA_SUCCESS;
}

CUresult setFlags(Device& device, unsigned flags) {
  if (flags > CU_CTX_FLAGS_MASK || std::popcount(flags & CU_CTX_SCHED_MASK) > 1)
    return CUDA_ERROR_INVALID_VALUE;
  return answer(&device.settings.flags, flags);
}

CUresult setCachePreference(Device& device, int preference) {
  if (preference < 0 || preference > CU_FUNC_CACHE_PREFER_EQUAL) return CUDA_ERROR_INVALID_VALUE;
  return answer(&device.settings.cachePreference, preference);
}

}  // namespace warpbook::simulator
