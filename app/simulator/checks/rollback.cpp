#include "simulator/checks/rollback.hpp"

#include <cstring>

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kPageBytes = 16 << 10;

std::uint64_t bytesInPage(std::uint64_t page, std::uint64_t arrayBytes) {
  return std::min(kPageBytes, arrayBytes - page * kPageBytes);
}

}  // namespace

void Rollback::accessing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         const Access& access) {
  const Array& array = access.array;
  if (access.direction == Direction::Load || array.allocation == nullptr) return;
  Pages& pages = saved_[array.start];
  if (pages.empty()) pages.resize(array.bytes / kPageBytes + 1);
  const auto save = [&](std::uint64_t page) {
    if (pages[page]) return;
    const std::uint64_t bytes = bytesInPage(page, array.bytes);
    pages[page] = std::make_unique_for_overwrite<std::byte[]>(bytes);
    std::memcpy(pages[page].get(), array.data + page * kPageBytes, bytes);
  };
  forEachLane(access.lanes, [&](int lane) {
    save(access.offset(lane) / kPageBytes);
    save((access.offset(lane) + access.bytes - 1) / kPageBytes);
  });
}

std::size_t Rollback::digest(const DeviceMemory& memory) const {
  std::size_t digest = 0;
  for (const auto& [start, pages] : saved_) {
    const Region region = memory.near(start);
    for (std::uint64_t page = 0; page < pages.size() && region.start == start; ++page) {
      if (!pages[page]) continue;
      const auto* const bytes = reinterpret_cast<const char*>(region.data + page * kPageBytes);
      digest =
          digest * 31 + std::hash<std::string_view>()({bytes, bytesInPage(page, region.bytes)});
    }
  }
  return digest;
}

void Rollback::restore(DeviceMemory& memory) {
  for (const auto& [start, pages] : saved_) {
    const Region region = memory.near(start);
    if (region.start != start) continue;  // the launch's own, from malloc
    for (std::uint64_t page = 0; page < pages.size(); ++page) {
      if (!pages[page]) continue;
      std::memcpy(region.data + page * kPageBytes, pages[page].get(),
                  bytesInPage(page, region.bytes));
    }
  }
  saved_.clear();
}

}  // namespace warpbook::simulator
