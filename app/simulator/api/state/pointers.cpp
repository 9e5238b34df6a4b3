#include "simulator/api/state/pointers.hpp"

#include "simulator/api/calls/messages.hpp"

namespace warpbook::simulator {

std::optional<PointerFacts> factsAbout(Device& device, CUdeviceptr address) {
  const Allocation* allocation = device.memory.allocationNear(address);
  if (allocation == nullptr || !allocation->region.holds(address, 1)) return std::nullopt;
  const auto owned = device.allocations.find(allocation->region.start);
  if (owned != device.allocations.end())
    return PointerFacts{allocation->region, owned->second.kind, owned->second.flags};
  return PointerFacts{allocation->region,
                      allocation->hostVisible ? MemoryKind::Managed : MemoryKind::Device};
}

NearestAllocation nearestAllocation(CUdeviceptr address) {
  DeviceMemory& memory = currentDevice()->memory;
  const Allocation* near = memory.allocationNear(address);
  if (near == nullptr) near = memory.releasedNear(address);
  if (near == nullptr) return {"?", "?", "?"};
  return {nameFor(near->name),
          std::to_string(static_cast<std::int64_t>(address - near->region.start)),
          std::to_string(near->region.bytes)};
}

}  // namespace warpbook::simulator
