#include "simulator/checks/footprint.hpp"

namespace warpbook::simulator {
namespace {

Direction directionOf(AccessRecord record) {
  if (isStore(record.act())) return Direction::Store;
  return writes(record.act()) ? Direction::Atomic : Direction::Load;
}

}  // namespace

void addFootprint(const Kernel& kernel, std::uint64_t base, const Shadow& shadow,
                  std::vector<Touch>& touches) {
  for (std::uint64_t index = 0; index < shadow.size(); ++index) {
    const ShadowPage& page = shadow[index];
    std::vector<const AccessRecord*> planes;
    for (const ShadowPage::Plane plane : ShadowPage::kAllPlanes) {
      if (page.plane(plane) != nullptr) planes.push_back(page.plane(plane));
    }
    const std::uint64_t bytes = std::uint64_t{1} << page.grain();
    for (std::uint64_t cell = 0; cell < page.cells() && !planes.empty(); ++cell) {
      AccessRecord record;
      for (const AccessRecord* plane : planes) {
        if (plane[cell].moment != 0 && !writes(record.act())) record = plane[cell];
      }
      if (record.moment == 0) continue;
      const std::uint64_t start = base + index * ShadowPage::kBytes + cell * bytes;
      if (touches.empty() || touches.back().direction != directionOf(record) ||
          touches.back().start + touches.back().bytes != start) {
        touches.push_back({start, 0, directionOf(record), studentsLine(kernel, record.line())});
      }
      touches.back().bytes += bytes;
    }
  }
}

}  // namespace warpbook::simulator
