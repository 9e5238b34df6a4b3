// What some allocations hold at one moment, in a form that is quick to compare.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "simulator/device/device_memory.hpp"

namespace warpbook::simulator {

struct MemoryDigest {
  // A stretch of one allocation's data, or of its marks of unwritten bytes.
  struct Part {
    std::uint64_t start = 0;  // of the allocation
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
    bool isOfMarks = false;
    std::array<std::uint64_t, 2> hash{};  // zeros if it has not been used yet

    [[nodiscard]] std::byte* placeIn(const DeviceMemory& memory) const;
    bool operator==(const Part&) const = default;
  };

  // All else about an allocation that a kernel or a check can notice.
  struct Shape {
    std::uint64_t bytes = 0;
    std::uint64_t pitch = 0;
    std::uint64_t rowBytes = 0;
    bool isFreed = false;
    bool notesReached = false;

    bool operator==(const Shape&) const = default;
  };

  std::vector<Shape> shapes;
  std::vector<Part> parts;

  bool operator==(const MemoryDigest&) const = default;
};

// Nothing if one of the allocations is gone.
std::optional<MemoryDigest> digestOf(const DeviceMemory& memory,
                                     const std::vector<std::uint64_t>& starts);

}  // namespace warpbook::simulator
