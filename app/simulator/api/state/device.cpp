#include "simulator/api/state/device.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "simulator/api/state/attributes.hpp"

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

}  // namespace

Device::Device(Profile card, const SimulatorOptions& options)
    : simulator(std::move(card), options) {
  checkAttributes(profile);
}

Device* currentDevice() { return theDevice; }

void setCurrentDevice(std::unique_ptr<Device> device) { theDevice = device.release(); }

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
  std::erase_if(device.arrays, [&](const auto& entry) {
    return !device.allocations.contains(entry.second.texels.address);
  });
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
    return reportMistake({.message = {"api.heap_in_use", {Call::name()}}});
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
