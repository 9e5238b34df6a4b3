// Which of CUDA's memory an address is in, or is near.
#pragma once

#include <optional>

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

struct PointerFacts {
  Region region;
  MemoryKind kind = MemoryKind::Device;
  unsigned flags = 0;
};
// Nothing for an address that is in no memory that CUDA knows.
std::optional<PointerFacts> factsAbout(Device& device, CUdeviceptr address);

// For a finding: the allocation that an address is in or near, freed or not.
struct NearestAllocation {
  TextOrSite name;
  std::string offset;
  std::string bytes;
};
NearestAllocation nearestAllocation(CUdeviceptr address);

}  // namespace warpbook::simulator
