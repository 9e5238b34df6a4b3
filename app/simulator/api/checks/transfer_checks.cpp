#include "simulator/api/checks/transfer_checks.hpp"

#include <driver_types.h>
#include <unistd.h>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/checks/pointer_causes.hpp"
#include "simulator/api/host_access/shadow_variables.hpp"
#include "simulator/api/host_program/host_memory.hpp"
#include "simulator/api/host_program/host_variables.hpp"
#include "simulator/api/state/pointers.hpp"
#include "simulator/api/state/registry.hpp"

namespace warpbook::simulator {
namespace {

using std::to_string;

CUresult invalidCopy(const char* key, std::vector<TextOrSite> details = {},
                     CUresult status = CUDA_ERROR_INVALID_VALUE) {
  details.insert(details.begin(), Call::name());
  return reportMistake({FindingKind::InvalidCopy, {key, details}}, status);
}

// From its first byte to its last; more than any memory has if that overflows.
std::uint64_t spanOf(End end, Extent extent) {
  const long double rows =
      static_cast<long double>(extent.depth - 1) * end.rowsPerSlice + (extent.height - 1);
  const long double span = rows * end.pitch + extent.width;
  return span < static_cast<long double>(UINT64_MAX) ? static_cast<std::uint64_t>(span)
                                                     : UINT64_MAX;
}

bool isOnlyOnDevice(Device& device, End end) {
  const std::optional<PointerFacts> facts = factsAbout(device, toAddress(end.address));
  return facts && facts->kind == MemoryKind::Device;
}

CUresult explainNotOnDevice(Device& device, End end, bool written) {
  if (!checking()) return CUDA_ERROR_INVALID_VALUE;
  const auto [cause, name] = explainHostPointer(device, toAddress(end.address));
  switch (cause) {
    case HostPointer::ShadowVariable:
      return invalidCopy("api.copy_symbol", {name});
    case HostPointer::AddressOfPointer:
      return invalidCopy("api.copy_address_of", {name});
    case HostPointer::Variable:
      return invalidCopy(written ? "api.copy_target_variable" : "api.copy_source_variable", {name});
    case HostPointer::Heap:
      return invalidCopy(written ? "api.copy_target_on_host" : "api.copy_source_on_host");
    case HostPointer::Wild:
      break;
  }
  return invalidCopy(written ? "api.copy_target_wild" : "api.copy_source_wild");
}

CUresult explainRowsBeyond(End end, Extent extent, const NearestAllocation& place) {
  return invalidCopy("api.copy_rows_beyond",
                     {to_string(extent.height * extent.depth), to_string(end.pitch),
                      to_string(spanOf(end, extent)), place.offset, place.name, place.bytes});
}

CUresult explainBeyondAllocation(const Region& region, End end, Extent extent, bool written) {
  const CUdeviceptr address = toAddress(end.address);
  const NearestAllocation place = nearestAllocation(address);
  if (extent.bytes() != extent.width) return explainRowsBeyond(end, extent, place);
  const std::string bytes = to_string(extent.width);
  if (address != region.start) {
    return invalidCopy(written ? "api.copy_offset_target" : "api.copy_offset_source",
                       {bytes, place.offset, place.name, place.bytes});
  }
  if (extent.width == region.bytes * sizeof(float) || extent.width == region.bytes * sizeof(double))
    return invalidCopy("api.copy_beyond_counted", {bytes, place.offset, place.name, place.bytes});
  return invalidCopy(written ? "api.copy_beyond_target" : "api.copy_beyond_source",
                     {bytes, place.offset, place.name, place.bytes});
}

CUresult explainBeyondVariable(const HostVariable& variable, End end, Extent extent) {
  const NearestAllocation place{variable.name, to_string(toAddress(end.address) - variable.start),
                                to_string(variable.bytes)};
  const char* key = "api.copy_beyond_variable";
  if (variable.type == HostType::Pointer) key = "api.copy_over_pointer";
  if (variable.type == HostType::Array) {
    if (extent.bytes() != extent.width) return explainRowsBeyond(end, extent, place);
    key = "api.copy_beyond_array";
  }
  return invalidCopy(key, {to_string(spanOf(end, extent)), place.offset, place.name, place.bytes});
}

// A card would crash the program here, or let it corrupt its own memory.
CUresult checkHostRange(End end, Extent extent) {
  const CUdeviceptr address = toAddress(end.address);
  const std::uint64_t bytes = spanOf(end, extent);
  if (isProtectedShadowVariable(address))
    return invalidCopy("api.copy_symbol", {variableShadowedAt(address).value_or("?")});
  if (const std::optional<HostVariable> variable = hostVariableAt(address)) {
    if (bytes <= variable->start + variable->bytes - address) return CUDA_SUCCESS;
    return explainBeyondVariable(*variable, end, extent);
  }
  if (!isMapped(address, 1)) return invalidCopy("api.copy_host_wild");
  if (const auto room = smallerHeapBlock(address, bytes))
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
    if (near->freed()) return reportUseAfterFree(*near);
    return explainBeyondAllocation(near->region, end, extent, written);
  }

  const bool isNull = address < static_cast<std::uint64_t>(getpagesize());
  const bool wantsDevice = end.side == Side::Device || DeviceMemory::isDeviceAddress(address);
  if (!isNull && !wantsDevice) return checking() ? checkHostRange(end, extent) : CUDA_SUCCESS;
  if (anAllocationFailed()) return Call::explained(CUDA_ERROR_INVALID_VALUE);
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
CUresult markWrittenIfFailed(Device& device, CUresult status) {
  if (status != CUDA_SUCCESS) device.memory.markAllWritten();
  return status;
}

}  // namespace

CUresult checkCopy(Device& device, End to, End from, Extent extent) {
  const CUresult badPitch = extent.height == 1 && extent.depth == 1
                                ? CUDA_ERROR_INVALID_VALUE
                                : runtimeStatus(cudaErrorInvalidPitchValue);
  for (const End end : {to, from}) {
    if (const CUresult status = checkPitch(end, extent, badPitch))
      return markWrittenIfFailed(device, status);
  }
  const bool targetMisplaced = to.side == Side::Host && isOnlyOnDevice(device, to);
  const bool sourceMisplaced = from.side == Side::Host && isOnlyOnDevice(device, from);
  if (targetMisplaced || sourceMisplaced) {
    const bool intoDevice = isOnlyOnDevice(device, to);
    const bool fromDevice = isOnlyOnDevice(device, from);
    const char* key = intoDevice ? "api.copy_is_to_device" : "api.copy_is_to_host";
    invalidCopy(intoDevice && fromDevice ? "api.copy_is_within_device" : key,
                {nearestAllocation(toAddress(intoDevice ? to.address : from.address)).name});
    // A card puts up with a device address where the host was named, but not the other way round.
    for (const End end : {to, from}) {
      if (end.side == Side::Device && !factsAbout(device, toAddress(end.address)))
        return markWrittenIfFailed(device, CUDA_ERROR_INVALID_VALUE);
    }
  }
  // The end that is said to be on the device comes first, since more is known about it.
  const bool targetFirst = to.side == Side::Device || factsAbout(device, toAddress(to.address));
  for (const bool written : {targetFirst, !targetFirst}) {
    if (const CUresult status = checkEnd(device, written ? to : from, extent, written))
      return markWrittenIfFailed(device, status);
  }
  return CUDA_SUCCESS;
}

CUresult checkFill(Device& device, End to, Extent extent) {
  const CUresult status = checkPitch(to, extent, CUDA_ERROR_INVALID_VALUE);
  return markWrittenIfFailed(device,
                             status != CUDA_SUCCESS ? status : checkEnd(device, to, extent, true));
}

}  // namespace warpbook::simulator
