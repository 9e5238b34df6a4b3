#include "simulator/device/memory_digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kDigestedBytes = 256 << 10;
constexpr std::size_t kPartsOfATask = 32;
static_assert(UnusedParts::kPartBytes % kDigestedBytes == 0);

void addHash(const DeviceMemory& memory, MemoryDigest::Part& part) {
  const Allocation& allocation = *memory.allocationNear(part.start);
  if (allocation.unused &&
      !allocation.unused->firstUses[part.offset / UnusedParts::kPartBytes].isDone())
    return;
  const XXH128_hash_t hash = XXH3_128bits(part.placeIn(memory), part.bytes);
  part.hash = {hash.low64, hash.high64};
}

}  // namespace

std::byte* MemoryDigest::Part::placeIn(const DeviceMemory& memory) const {
  std::byte* const data = memory.find(start + offset, bytes);
  if (!isOfMarks) return data;
  return reinterpret_cast<std::byte*>(&memory.allocationNear(start)->unwritten[offset]);
}

std::optional<MemoryDigest> digestOf(const DeviceMemory& memory,
                                     const std::vector<std::uint64_t>& starts) {
  MemoryDigest digest;
  std::vector<MemoryDigest::Part>& parts = digest.parts;
  for (const std::uint64_t start : starts) {
    const Allocation* const allocation = memory.allocationNear(start);
    if (allocation == nullptr || allocation->region.start != start) return std::nullopt;
    const std::uint64_t bytes = allocation->region.bytes;
    digest.shapes.push_back({bytes, allocation->pitch, allocation->rowBytes, allocation->freed(),
                             allocation->reached != nullptr});
    for (std::uint64_t offset = 0; offset < bytes; offset += kDigestedBytes) {
      const std::uint64_t length = std::min(kDigestedBytes, bytes - offset);
      parts.push_back({start, offset, length, false});
      if (!allocation->unwritten.empty()) parts.push_back({start, offset, length, true});
    }
  }
  platform::inParallel(parts.size() / kPartsOfATask + 1, [&](std::size_t task) {
    const std::size_t end = std::min(parts.size(), (task + 1) * kPartsOfATask);
    for (std::size_t index = task * kPartsOfATask; index < end; ++index) {
      addHash(memory, parts[index]);
    }
  });
  return digest;
}

}  // namespace warpbook::simulator
