#include "simulator/api/checks/pointer_causes.hpp"

#include <cstring>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/host_program/host_memory.hpp"
#include "simulator/api/host_program/host_variables.hpp"
#include "simulator/api/state/pointers.hpp"
#include "simulator/api/state/registry.hpp"

namespace warpbook::simulator {

CUdeviceptr pointerKeptAt(CUdeviceptr address) {
  CUdeviceptr pointer = 0;
  if (isMapped(address, sizeof pointer) && !variableShadowedAt(address))
    std::memcpy(&pointer, toPointer(address), sizeof pointer);
  return pointer;
}

PointerCause explainHostPointer(Device& device, CUdeviceptr address) {
  if (const auto name = variableShadowedAt(address)) return {HostPointer::ShadowVariable, *name};
  if (const auto inner = factsAbout(device, pointerKeptAt(address)))
    return {HostPointer::AddressOfPointer, nearestAllocation(inner->region.start).name};
  if (const auto variable = hostVariableAt(address)) return {HostPointer::Variable, variable->name};
  return {isMapped(address, 1) ? HostPointer::Heap : HostPointer::Wild};
}

bool wasFreedWithContext(const Allocation& allocation) {
  const HostSite& site = allocation.releasedBy;
  return !site.empty() && site.call.find("Free") == std::string::npos;
}

CUresult reportUseAfterFree(const Allocation& freed) {
  const char* key = wasFreedWithContext(freed) ? "api.use_after_reset" : "api.use_after_free";
  return reportMistake(
      {FindingKind::UseAfterFree, {key, {Call::name(), nameFor(freed.name)}}, freed.releasedBy});
}

}  // namespace warpbook::simulator
