#include "simulator/checks/footprint.hpp"

namespace warpbook::simulator {

Direction directionOf(AccessRecord record) {
  if (isStore(record.act())) return Direction::Store;
  return writes(record.act()) ? Direction::Atomic : Direction::Load;
}

void addTouch(const Kernel& kernel, const Touch& touch, std::uint32_t line,
              std::vector<Touch>& touches) {
  if (touches.empty() || touches.back().direction != touch.direction ||
      touches.back().start + touches.back().bytes != touch.start) {
    touches.push_back({touch.start, 0, touch.direction, studentsLine(kernel, line)});
  }
  touches.back().bytes += touch.bytes;
}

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
      addTouch(kernel, {start, bytes, directionOf(record)}, record.line(), touches);
    }
  }
}

}  // namespace warpbook::simulator
