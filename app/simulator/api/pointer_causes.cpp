#include "simulator/api/pointer_causes.hpp"

#include <cstring>

#include "simulator/api/allocations.hpp"
#include "simulator/api/host_memory.hpp"
#include "simulator/api/host_variables.hpp"
#include "simulator/api/registry.hpp"

namespace warpbook::simulator {

CUdeviceptr pointerKeptAt(CUdeviceptr address) {
  CUdeviceptr pointer = 0;
  if (isMapped(address, sizeof pointer) && !variableShadowedAt(address))
    std::memcpy(&pointer, toPointer(address), sizeof pointer);
  return pointer;
}

PointerCause explainHostPointer(Device& device, CUdeviceptr address) {
  if (const auto name = variableShadowedAt(address)) return {HostPointer::StandIn, *name};
  if (const auto inner = factsAbout(device, pointerKeptAt(address)))
    return {HostPointer::AddressOfPointer, whereabouts(inner->region.start).name};
  if (const auto variable = hostVariableAt(address)) return {HostPointer::Variable, variable->name};
  return {isMapped(address, 1) ? HostPointer::Heap : HostPointer::Wild};
}

}  // namespace warpbook::simulator
