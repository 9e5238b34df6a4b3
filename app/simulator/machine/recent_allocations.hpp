// The few allocations that a block has used last. Most kernels use no others.
#pragma once

#include <array>

#include "simulator/device/device_memory.hpp"

namespace warpbook::simulator {

class RecentAllocations {
 public:
  // The same as DeviceMemory::allocationNear.
  Allocation* near(DeviceMemory& memory, std::uint64_t address) {
    if (releases_ != memory.releases()) {
      entries_ = {};
      releases_ = memory.releases();
    }
    for (const Entry& entry : entries_) {
      if (address - entry.start < entry.bytes) return entry.allocation;
    }
    Allocation* const found = memory.allocationNear(address);
    if (found == nullptr) return nullptr;
    if (const std::atomic_ref wasUsed(found->wasUsed); !wasUsed) wasUsed = true;
    entries_[next_++ % entries_.size()] = {found->region.start, found->region.bytes, found};
    return found;
  }

 private:
  struct Entry {
    std::uint64_t start = 0;
    std::uint64_t bytes = 0;
    Allocation* allocation = nullptr;
  };

  std::array<Entry, 4> entries_;
  std::size_t next_ = 0;
  std::uint64_t releases_ = 0;
};

}  // namespace warpbook::simulator
