#include "simulator/api/transfer_checks.hpp"

#include <driver_types.h>
#include <unistd.h>

#include <cstring>

#include "simulator/api/allocations.hpp"
#include "simulator/api/host_memory.hpp"
#include "simulator/api/messages.hpp"
#include "simulator/api/registry.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

CUresult invalidCopy(const char* key, std::vector<std::string> details = {},
                     CUresult status = CUDA_ERROR_INVALID_VALUE) {
  details.insert(details.begin(), Call::name());
  return blame({"invalid-copy", {key, details}}, status);
}

// From its first byte to its last; more than any memory has if that overflows.
std::uint64_t spanOf(End end, Extent extent) {
  const long double rows =
      static_cast<long double>(extent.depth - 1) * end.rowsPerSlice + (extent.height - 1);
  const long double span = rows * end.pitch + extent.width;
  return span < static_cast<long double>(UINT64_MAX) ? static_cast<std::uint64_t>(span)
                                                     : UINT64_MAX;
}

// What the pointer that is kept at a host address points to, if that is memory of CUDA's.
std::optional<PointerFacts> pointedAtFrom(Device& device, const void* address) {
  CUdeviceptr inner = 0;
  if (!isMapped(toAddress(address), sizeof inner)) return std::nullopt;
  std::memcpy(&inner, address, sizeof inner);
  return factsAbout(device, inner);
}

bool isOnlyOnDevice(Device& device, End end) {
  const std::optional<PointerFacts> facts = factsAbout(device, toAddress(end.address));
  return facts && facts->kind == MemoryKind::Device;
}

CUresult explainNotOnDevice(Device& device, End end, bool written) {
  if (!checking()) return CUDA_ERROR_INVALID_VALUE;
  if (const auto variable = variableShadowedAt(toAddress(end.address)))
    return invalidCopy("api.copy_symbol", {*variable});
  if (const auto inner = pointedAtFrom(device, end.address))
    return invalidCopy("api.copy_address_of", {whereabouts(inner->region.start).name});
  return invalidCopy(written ? "api.copy_target_on_host" : "api.copy_source_on_host");
}

// A card would crash the program here, or let it corrupt its own memory.
CUresult checkHostRange(std::uint64_t address, std::uint64_t bytes) {
  if (const auto room = isMapped(address, 1) ? smallerHeapBlock(address, bytes) : std::nullopt)
    return invalidCopy("api.copy_beyond_heap", {to_string(bytes), to_string(*room)});
  if (!isMapped(address, bytes)) return invalidCopy("api.copy_beyond_host", {to_string(bytes)});
  if (overrunsStackFrame(address, bytes))
    return invalidCopy("api.copy_beyond_stack", {to_string(bytes)});
  return CUDA_SUCCESS;
}

CUresult checkEnd(Device& device, End end, Extent extent, bool written) {
  const CUdeviceptr address = toAddress(end.address);
  const std::uint64_t bytes = spanOf(end, extent);
  const Allocation* near = device.memory.allocationNear(address);
  if (near == nullptr) near = device.memory.releasedNear(address);
  if (near != nullptr) {
    if (!near->freed() && near->region.holds(address, bytes)) return CUDA_SUCCESS;
    const Whereabouts place = whereabouts(address);
    if (near->freed()) {
      return blame(
          {"use-after-free", {"api.use_after_free", {Call::name(), place.name}}, near->releasedBy});
    }
    return invalidCopy(written ? "api.copy_beyond_target" : "api.copy_beyond_source",
                       {to_string(bytes), place.offset, place.name, place.bytes});
  }

  const bool isNull = address < static_cast<std::uint64_t>(getpagesize());
  const bool wantsDevice = end.side == Side::Device || DeviceMemory::isDeviceAddress(address);
  if (!isNull && !wantsDevice) return checking() ? checkHostRange(address, bytes) : CUDA_SUCCESS;
  if (anAllocationFailed()) return Call::excuse(CUDA_ERROR_INVALID_VALUE);
  if (isNull) return invalidCopy(written ? "api.copy_null_target" : "api.copy_null_source");
  return explainNotOnDevice(device, end, written);
}

CUresult checkPitch(End end, Extent extent, CUresult status) {
  if (extent.height == 1 && extent.depth == 1 && end.pitch == 0) return CUDA_SUCCESS;
  if (end.pitch < extent.width)
    return invalidCopy("api.copy_pitch", {to_string(extent.width), to_string(end.pitch)}, status);
  if (extent.depth > 1 && end.rowsPerSlice < extent.height) {
    return invalidCopy("api.copy_slice", {to_string(extent.height), to_string(end.rowsPerSlice)},
                       status);
  }
  return CUDA_SUCCESS;
}

// After a transfer that failed, what it would have written is no longer a mistake of its own.
CUresult forgive(Device& device, CUresult status) {
  if (status != CUDA_SUCCESS) device.memory.markAllWritten();
  return status;
}

}  // namespace

CUresult checkCopy(Device& device, End to, End from, Extent extent) {
  const CUresult badPitch = extent.height == 1 && extent.depth == 1
                                ? CUDA_ERROR_INVALID_VALUE
                                : runtimeStatus(cudaErrorInvalidPitchValue);
  for (const End end : {to, from}) {
    if (const CUresult status = checkPitch(end, extent, badPitch)) return forgive(device, status);
  }
  const bool targetMisplaced = to.side == Side::Host && isOnlyOnDevice(device, to);
  const bool sourceMisplaced = from.side == Side::Host && isOnlyOnDevice(device, from);
  if (targetMisplaced || sourceMisplaced) {
    const bool intoDevice = isOnlyOnDevice(device, to);
    const bool fromDevice = isOnlyOnDevice(device, from);
    const char* key = intoDevice ? "api.copy_is_to_device" : "api.copy_is_to_host";
    invalidCopy(intoDevice && fromDevice ? "api.copy_is_within_device" : key,
                {whereabouts(toAddress(intoDevice ? to.address : from.address)).name});
    // A card puts up with a device address where the host was named, but not the other way round.
    for (const End end : {to, from}) {
      if (end.side == Side::Device && !factsAbout(device, toAddress(end.address)))
        return forgive(device, CUDA_ERROR_INVALID_VALUE);
    }
  }
  // The end that is said to be on the device comes first, since more is known about it.
  const bool targetFirst = to.side == Side::Device || factsAbout(device, toAddress(to.address));
  for (const bool written : {targetFirst, !targetFirst}) {
    if (const CUresult status = checkEnd(device, written ? to : from, extent, written))
      return forgive(device, status);
  }
  return CUDA_SUCCESS;
}

CUresult checkFill(Device& device, End to, Extent extent) {
  const CUresult status = checkPitch(to, extent, CUDA_ERROR_INVALID_VALUE);
  return forgive(device, status != CUDA_SUCCESS ? status : checkEnd(device, to, extent, true));
}

}  // namespace warpbook::simulator
