#include "simulator/checks/rollback.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kPageBytes = 16 << 10;
constexpr std::uint64_t kPagesForACore = 512;

std::uint64_t bytesInPage(std::uint64_t page, std::uint64_t arrayBytes) {
  return std::min(kPageBytes, arrayBytes - page * kPageBytes);
}

std::uint64_t pagesIn(std::uint64_t bytes) { return roundUp(bytes, kPageBytes) / kPageBytes; }

}  // namespace

Rollback::Copy::Copy(void* original, std::uint64_t bytes)
    : original_(static_cast<std::byte*>(original)),
      bytes_(bytes),
      copy_(platform::allocateZeros(bytes)),
      fillers_(pagesIn(bytes)) {
  if (!copy_) throw std::bad_alloc();
}

void Rollback::Copy::save(std::uint64_t page) {
  const std::byte* const start = original_ + page * kPageBytes;
  const std::uint64_t bytes = bytesInPage(page, bytes_);
  if (std::memcmp(start, start + 1, bytes - 1) == 0) {
    fillers_[page] = *start;
  } else {
    std::memcpy(copy_.get() + page * kPageBytes, start, bytes);
  }
}

void Rollback::Copy::restore(std::uint64_t page) const {
  std::byte* const start = original_ + page * kPageBytes;
  const std::uint64_t bytes = bytesInPage(page, bytes_);
  if (const std::optional<std::byte> filler = fillers_[page]) {
    std::fill_n(start, bytes, *filler);
  } else {
    std::memcpy(start, copy_.get() + page * kPageBytes, bytes);
  }
}

Rollback::Saved::Saved(const Allocation& allocation)
    : pages(pagesIn(allocation.region.bytes)),
      data(allocation.region.data, allocation.region.bytes) {
  if (!allocation.unwritten.empty())
    marks.emplace(allocation.unwritten.data(), allocation.region.bytes);
}

void Rollback::accessing(const Warp& /*warp*/, const Instruction& /*instruction*/,
                         const Access& access) {
  const Array& array = access.array;
  if (access.direction == Direction::Load || array.allocation == nullptr) return;
  Saved& saved = saved_.at(array.start, *array.allocation);
  const auto save = [&](std::uint64_t page) {
    if (saved.pages[page].isDone()) return;
    platform::expectToUse(kPageBytes);
    saved.pages[page].run([&] {
      saved.data.save(page);
      if (saved.marks) saved.marks->save(page);
    });
  };
  forEachStretch(access, [&](int lane, std::uint32_t bytes) {
    save(access.offset(lane) / kPageBytes);
    save((access.offset(lane) + bytes - 1) / kPageBytes);
  });
}

std::size_t Rollback::digest(const DeviceMemory& memory) const {
  std::size_t digest = 0;
  for (const auto& [start, saved] : saved_.all()) {
    const Region region = memory.near(start);
    for (std::uint64_t page = 0; page < saved.pages.size() && region.start == start; ++page) {
      if (!saved.pages[page].isDone()) continue;
      const auto* const bytes = reinterpret_cast<const char*>(region.data + page * kPageBytes);
      digest =
          digest * 31 + std::hash<std::string_view>()({bytes, bytesInPage(page, region.bytes)});
    }
  }
  return digest;
}

void Rollback::restore(DeviceMemory& memory, bool withMarks) const {
  for (const auto& [start, entry] : saved_.all()) {
    if (memory.near(start).start != start) continue;  // the launch's own, from malloc
    const Saved& saved = entry;
    const auto pages =
        static_cast<std::uint64_t>(std::ranges::count_if(saved.pages, &FirstComer::isDone));
    const std::uint64_t parts = pages / kPagesForACore + 1;
    platform::inParallel(parts, [&](std::size_t part) {
      for (std::uint64_t page = saved.pages.size() * part / parts;
           page < saved.pages.size() * (part + 1) / parts; ++page) {
        if (!saved.pages[page].isDone()) continue;
        saved.data.restore(page);
        if (withMarks && saved.marks) saved.marks->restore(page);
      }
    });
  }
}

}  // namespace warpbook::simulator
