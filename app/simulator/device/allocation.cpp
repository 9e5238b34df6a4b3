#include "simulator/device/allocation.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {

void Allocation::prepare(std::uint64_t offset, std::uint64_t bytes, bool overwritesAll) const {
  constexpr std::uint64_t kPart = UnusedParts::kPartBytes;
  if (!hasUnusedParts()) return;
  const std::uint64_t end = std::min(offset + bytes, region.bytes);
  for (std::uint64_t start = offset / kPart * kPart; start < end; start += kPart) {
    FirstComer& firstUse = unused->firstUses[start / kPart];
    if (firstUse.isDone()) continue;
    const std::uint64_t length = std::min(kPart, region.bytes - start);
    const bool isFilled = !overwritesAll || start < offset || start + length > end;
    platform::expectToUse(isFilled && !unwritten.empty() ? 2 * length : length);
    firstUse.run([&] {
      if (isFilled) std::fill_n(region.data + start, length, kUnwritten);
      if (isFilled && !unwritten.empty()) std::memset(&unwritten[start], 1, length);
      --unused->left;
    });
  }
}

}  // namespace warpbook::simulator
