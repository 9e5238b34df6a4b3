#include "simulator/api/memory/allocations.hpp"

#include <cstring>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/checks/pointer_causes.hpp"
#include "simulator/api/checks/size_checks.hpp"
#include "simulator/api/host_access/host_writes.hpp"
#include "simulator/api/host_access/managed_access.hpp"
#include "simulator/api/host_access/migration.hpp"
#include "simulator/api/host_access/page_tails.hpp"
#include "simulator/api/speed/program_speed.hpp"
#include "simulator/api/streams/capture.hpp"
#include "simulator/api/streams/streams.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

bool areValid(MemoryKind kind, unsigned flags) {
  if (kind == MemoryKind::Managed)
    return flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST;
  return flags < (kind == MemoryKind::Registered ? 2U * CU_MEMHOSTREGISTER_READ_ONLY
                                                 : 2U * CU_MEMHOSTALLOC_WRITECOMBINED);
}

// The program is to blame only if the real card would have had no room either.
CUresult explainNoRoom(const Device& device, std::uint64_t bytes) {
  const std::uint64_t card = device.profile.integer("totalGlobalMem");
  const std::uint64_t used = device.memory.capacity() - device.memory.available();
  if (bytes > card - used) {
    const bool wasNegative = bytes > INT64_MAX;
    return reportMistake(
        {.message = {wasNegative ? "api.negative_size" : "api.out_of_memory",
                     {Call::name(), to_string(bytes), to_string((card - used) >> 20)}}},
        CUDA_ERROR_OUT_OF_MEMORY);
  }
  if (bytes <= device.memory.available())
    return refuseWith({"api.host_memory_full", {Call::name()}}, CUDA_ERROR_OUT_OF_MEMORY);
  return refuseWith({"api.memory_cap",
                     {Call::name(), to_string(roundUp(used + bytes, 1 << 20) >> 20),
                      to_string(device.memory.capacity() >> 20)}},
                    CUDA_ERROR_OUT_OF_MEMORY);
}

const char* freeingCall(MemoryKind kind) {
  const bool runtime = Call::isRuntime();
  if (kind == MemoryKind::Pinned) return runtime ? "cudaFreeHost" : "cuMemFreeHost";
  if (kind == MemoryKind::Registered) return runtime ? "cudaHostUnregister" : "cuMemHostUnregister";
  return runtime ? "cudaFree" : "cuMemFree";
}

bool canFree(const Device& device, CUdeviceptr address, MemoryKind kind) {
  const auto found = device.allocations.find(address);
  if (found == device.allocations.end()) return false;
  return found->second.kind == kind ||
         (found->second.kind == MemoryKind::Managed && kind == MemoryKind::Device);
}

Message explainForeignFree(Device& device, CUdeviceptr address) {
  const auto [cause, name] = explainHostPointer(device, address);
  switch (cause) {
    case HostPointer::ShadowVariable:
      return {"api.free_variable", {Call::name(), name}};
    case HostPointer::AddressOfPointer:
      return {"api.copy_address_of", {Call::name(), name}};
    case HostPointer::Variable:
      return {"api.free_host_variable", {Call::name(), name}};
    case HostPointer::Heap:
      return {"api.free_foreign", {Call::name()}};
    case HostPointer::Wild:
      break;
  }
  return {"api.free_wild", {Call::name()}};
}

CUresult explainBadFree(Device& device, CUdeviceptr address, CUresult status) {
  const std::string call = Call::name();
  const Allocation* near = device.memory.allocationNear(address);
  if (near == nullptr) near = device.memory.releasedNear(address);
  if (near == nullptr) {
    if (anAllocationFailed() || !checking()) return Call::explained(status);
    return reportMistake({FindingKind::InvalidPointer, explainForeignFree(device, address)},
                         status);
  }
  const NearestAllocation place = nearestAllocation(address);
  if (near->freed()) {
    const char* key = wasFreedWithContext(*near) ? "api.free_after_reset" : "api.double_free";
    return reportMistake({FindingKind::DoubleFree, {key, {call, place.name}}, near->releasedBy},
                         status);
  }
  const auto owned = device.allocations.find(near->region.start);
  if (owned == device.allocations.end())
    return reportMistake({FindingKind::InvalidPointer, {"api.free_variable", {call, place.name}}},
                         status);
  owned->second.misfreed = true;
  if (address != near->region.start) {
    return reportMistake(
        {FindingKind::InvalidPointer, {"api.free_interior", {call, place.name, place.offset}}},
        status);
  }
  return reportMistake(
      {FindingKind::InvalidPointer,
       {"api.free_wrong_call", {call, place.name, freeingCall(owned->second.kind)}}},
      status);
}

CUresult hintAtManaged(Device& device, CUdeviceptr address, std::size_t bytes, int ordinal,
                       CUstream stream) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (ordinal != 0 && ordinal != CU_DEVICE_CPU) return CUDA_ERROR_INVALID_DEVICE;
  const std::optional<PointerFacts> facts = factsAbout(device, address);
  const NearestAllocation place = nearestAllocation(address);
  if (facts && facts->kind == MemoryKind::Managed) {
    if (facts->region.holds(address, bytes)) return CUDA_SUCCESS;
    return reportMistake(
        {.message = {"api.hint_beyond",
                     {Call::name(), to_string(bytes), place.offset, place.name, place.bytes}}});
  }
  if (const Allocation* freed = facts ? nullptr : device.memory.releasedNear(address))
    return reportUseAfterFree(*freed);
  if (anAllocationFailed()) return Call::explained(CUDA_ERROR_INVALID_VALUE);
  return reportMistake({.message = {"api.not_managed", {Call::name()}}});
}

Nanoseconds timeToAllocate(const HostTimes& times, MemoryKind kind, std::uint64_t bytes) {
  if (kind == MemoryKind::Pinned) return times.pinning.of(bytes);
  return kind == MemoryKind::Registered ? times.registering.of(bytes) : times.allocation(bytes);
}

// To other streams, making or freeing memory is like writing all of it.
Operation ownerChange(const Region& region, std::function<void()> change) {
  Operation operation{.allocatesOrFrees = true,
                      .work = [change = std::move(change)](Operation&, Nanoseconds) {
                        change();
                        return Outcome{};
                      }};
  if (checking()) operation.touches = {{region.start, region.bytes, Direction::Store}};
  return operation;
}

// At any address if that is 0.
CUresult allocateAt(Device& device, CUdeviceptr& address, std::size_t bytes, CUstream stream) {
  // Memory that was freed in a stream comes back when that stream gets there.
  if (bytes > device.memory.available()) device.timeline.runAll();
  const std::optional<Region> region = device.memory.reserve(bytes, Call::site(), address);
  if (!region) return explainNoRoom(device, bytes);
  suspectAllocationSize(bytes);
  address = region->start;
  device.allocations[address] = {currentContext()};
  device.timeline.spend(device.hostTimes.allocation(bytes));
  enqueue(device, stream, ownerChange(*region, [] {}));
  return CUDA_SUCCESS;
}

}  // namespace

CUresult allocateMemory(Device& device, CUdeviceptr* address, std::size_t bytes, MemoryKind kind,
                        unsigned flags) {
  if (address == nullptr) return reportMistake({.message = {"api.allocate_null", {Call::name()}}});
  if (!areValid(kind, flags)) return CUDA_ERROR_INVALID_VALUE;
  if (const CUresult status = forbidBesideCapture(device, false)) return status;
  const bool lenient = Call::isRuntime() || kind == MemoryKind::Pinned;
  if (lenient) *address = 0;
  if (bytes == 0) return lenient ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
  // Memory that was freed in a stream comes back when that stream gets there.
  if (bytes > device.memory.available()) device.timeline.runAll();
  const std::optional<Region> region =
      kind == MemoryKind::Device
          ? device.memory.reserve(bytes, Call::site())
          : device.memory.allocateHostVisible(bytes, Call::site(), kind == MemoryKind::Managed);
  if (!region) return explainNoRoom(device, bytes);
  suspectAllocationSize(bytes);
  if (hasCheckedPageTail(kind)) {
    markPageTail(*region);
    markUnwrittenByHost(device.memory, *region);
  }
  if (kind == MemoryKind::Managed) attachManaged(region->start, flags);
  if (kind != MemoryKind::Device) followPages(device, region->start, kind == MemoryKind::Managed);
  device.allocations[region->start] = {currentContext(), kind, flags};
  device.timeline.spend(timeToAllocate(device.hostTimes, kind, bytes));
  return answer(address, region->start);
}

CUresult allocatePitched(Device& device, CUdeviceptr* address, std::size_t* pitch,
                         std::size_t width, std::size_t rows) {
  if (pitch == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const std::size_t rowBytes =
      std::max(roundUp(width, device.profile.integer("textureAlignment")), width);
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(rowBytes, rows, &bytes)) bytes = SIZE_MAX;
  if (const CUresult status = allocateMemory(device, address, bytes)) return status;
  if (bytes > 0) {
    Allocation& allocation = *device.memory.allocationNear(*address);
    allocation.pitch = rowBytes;
    allocation.rowBytes = width;
  }
  return answer(pitch, bytes > 0 ? rowBytes : 0);
}

CUresult allocateInStream(Device& device, CUdeviceptr* address, std::size_t bytes,
                          CUstream stream) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (bytes == 0) return answer(address, 0);
  if (address == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (isCapturing(device, stream)) {
    GraphNode node;
    if (const CUresult status = makeAllocationNode(device, node, bytes)) return status;
    *address = node.address;
    return captureNode(device, stream, std::move(node));
  }
  *address = 0;
  return allocateAt(device, *address, bytes, stream);
}

CUresult makeAllocationNode(Device& device, GraphNode& node, std::size_t bytes) {
  // The address stays the node's own, also while it has no memory.
  const std::optional<Region> region = device.memory.reserve(bytes, Call::site());
  if (!region) return explainNoRoom(device, bytes);
  device.memory.release(region->start, Call::site());
  device.graphMemory[region->start] = bytes;
  const auto submit = [address = region->start, bytes](Device& own, CUstream stream) {
    CUdeviceptr same = address;
    if (own.memory.near(address).start == address) own.timeline.runAll();  // it is yet to be freed
    return allocateAt(own, same, bytes, stream);
  };
  node = {.type = CU_GRAPH_NODE_TYPE_MEM_ALLOC, .submit = submit, .address = region->start};
  return CUDA_SUCCESS;
}

CUresult makeFreeingNode(const Device& device, GraphNode& node, CUdeviceptr address) {
  if (!device.graphMemory.contains(address))
    return reportMistake({.message = {"api.graph_foreign_memory", {Call::name()}}});
  node = {.type = CU_GRAPH_NODE_TYPE_MEM_FREE,
          .submit = [address](Device& own,
                              CUstream stream) { return freeInStream(own, address, stream); },
          .address = address};
  return CUDA_SUCCESS;
}

CUresult registerMemory(Device& device, void* pointer, std::size_t bytes, unsigned flags) {
  const CUdeviceptr address = toAddress(pointer);
  if (pointer == nullptr || bytes == 0 || !areValid(MemoryKind::Registered, flags) ||
      DeviceMemory::isDeviceAddress(address) || address + bytes < address) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  if (!device.memory.adopt(pointer, bytes, Call::site()))
    return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
  device.allocations[address] = {currentContext(), MemoryKind::Registered, flags};
  followPages(device, address, false);
  device.timeline.spend(timeToAllocate(device.hostTimes, MemoryKind::Registered, bytes));
  return CUDA_SUCCESS;
}

CUresult freeMemory(Device& device, CUdeviceptr address, MemoryKind kind) {
  if (address == 0) return kind == MemoryKind::Registered ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
  if (const CUresult status = forbidBesideCapture(device, false)) return status;
  if (!canFree(device, address, kind)) {
    if (kind == MemoryKind::Registered && !factsAbout(device, address))
      return CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED;
    return explainBadFree(device, address, CUDA_ERROR_INVALID_VALUE);
  }
  if (hasCheckedPageTail(device.allocations.at(address).kind))
    reportWrittenPageTail(device.memory.near(address));
  device.allocations.erase(address);
  const CUresult status = device.timeline.synchronize();
  device.timeline.spend(device.hostTimes.allocation(device.memory.near(address).bytes));
  if (device.memory.hasHostVisible()) forgetPages(address);
  device.memory.release(address, Call::site());
  return status;
}

CUresult freeInStream(Device& device, CUdeviceptr address, CUstream stream) {
  if (const CUresult status = resolveStream(device, stream)) return status;
  if (address == 0) return CUDA_SUCCESS;
  if (isCapturing(device, stream)) {
    GraphNode node;
    if (const CUresult status = makeFreeingNode(device, node, address)) return status;
    return captureNode(device, stream, std::move(node));
  }
  if (!canFree(device, address, MemoryKind::Device))
    return explainBadFree(device, address, CUDA_ERROR_INVALID_VALUE);
  device.allocations.erase(address);
  Allocation& allocation = *device.memory.allocationNear(address);
  allocation.releasedBy = Call::site();
  const auto release = [&device, address, site = Call::site()] {
    device.memory.release(address, site);
  };
  enqueue(device, stream, ownerChange(allocation.region, release));
  return CUDA_SUCCESS;
}

CUresult getMemoryInfo(const Device& device, std::size_t* available, std::size_t* total) {
  if (available != nullptr) *available = device.memory.available();
  if (total != nullptr) *total = device.profile.integer("totalGlobalMem");
  return CUDA_SUCCESS;
}

CUresult getMappedAddress(Device& device, CUdeviceptr* address, unsigned* flags, void* pointer) {
  const std::optional<PointerFacts> facts = factsAbout(device, toAddress(pointer));
  if (!facts || facts->kind == MemoryKind::Device || facts->kind == MemoryKind::Managed) {
    if (anAllocationFailed()) return Call::explained(CUDA_ERROR_INVALID_VALUE);
    return reportMistake({.message = {"api.not_pinned", {Call::name()}}});
  }
  if (flags != nullptr) return answer(flags, facts->flags | CU_MEMHOSTALLOC_DEVICEMAP);
  return answer(address, toAddress(pointer));
}

CUresult prefetchManaged(Device& device, CUdeviceptr address, std::size_t bytes, int ordinal,
                         CUstream stream) {
  if (const CUresult status = hintAtManaged(device, address, bytes, ordinal, stream)) return status;
  warnOfManagedHint(device);
  resolveStream(device, stream);
  if (const CUresult status = forbidInCapture(device, stream)) return status;
  const bool toHost = ordinal == CU_DEVICE_CPU;
  Operation prefetch{.engine = toHost ? Engine::ToHost : Engine::ToDevice};
  if (gathersSpeed()) prefetch.purpose = {.kind = report::Activity::Kind::Migration};
  prefetch.work = [=, &device](Operation& self, Nanoseconds) {
    const std::uint64_t moved = toHost ? moveToHost(address, bytes) : moveToDevice(address, bytes);
    if (self.purpose) self.purpose->bytes = moved;
    return Outcome{(toHost ? device.hostTimes.prefetchBack : device.hostTimes.prefetch).of(moved)};
  };
  device.timeline.spend(device.hostTimes.launch);
  enqueue(device, stream, std::move(prefetch));
  return CUDA_SUCCESS;
}

CUresult adviseManaged(Device& device, CUdeviceptr address, std::size_t bytes, int advice,
                       int ordinal) {
  if (const CUresult status = hintAtManaged(device, address, bytes, ordinal, nullptr))
    return status;
  const bool namesPlace = advice == CU_MEM_ADVISE_SET_PREFERRED_LOCATION ||
                          advice == CU_MEM_ADVISE_SET_ACCESSED_BY ||
                          advice == CU_MEM_ADVISE_UNSET_ACCESSED_BY;
  if (namesPlace && ordinal != CU_DEVICE_CPU) warnOfManagedHint(device);
  return CUDA_SUCCESS;
}

CUresult attachToStream(Device& device, CUdeviceptr address, std::size_t bytes, unsigned flags,
                        CUstream stream) {
  if (const CUresult status = hintAtManaged(device, address, bytes, 0, stream)) return status;
  resolveStream(device, stream);
  attachManaged(device.memory.near(address).start, flags, stream);
  return CUDA_SUCCESS;
}

CUresult getPoolAttribute(Device& device, CUmemoryPool pool, int attribute, void* value) {
  if (pool != device.pool) return CUDA_ERROR_INVALID_VALUE;
  if (attribute != CU_MEMPOOL_ATTR_RELEASE_THRESHOLD)
    return refuse("CUmemPool_attribute " + to_string(attribute));
  return answer(static_cast<std::uint64_t*>(value), device.settings.poolThreshold);
}

CUresult setPoolAttribute(Device& device, CUmemoryPool pool, int attribute, const void* value) {
  if (pool != device.pool || value == nullptr) return CUDA_ERROR_INVALID_VALUE;
  if (attribute != CU_MEMPOOL_ATTR_RELEASE_THRESHOLD)
    return refuse("CUmemPool_attribute " + to_string(attribute));
  std::memcpy(&device.settings.poolThreshold, value, sizeof device.settings.poolThreshold);
  return CUDA_SUCCESS;
}

}  // namespace warpbook::simulator
