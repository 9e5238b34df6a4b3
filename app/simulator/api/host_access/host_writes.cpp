#include "simulator/api/host_access/host_writes.hpp"

#include <algorithm>
#include <cstring>

namespace warpbook::simulator {
namespace {

// About -431 million as a float, like kUnwritten. Its bytes differ, so no memset or grey gives it.
constexpr std::uint32_t kFreshWord = 0xCDCDDAB7;
constexpr std::uint32_t kAllMarked = 0x01010101;
constexpr std::uint64_t kWordBytes = sizeof kFreshWord;
// One byte that the host wrote may equal the pattern by chance, but not this many in a row.
constexpr std::uint64_t kSureBytes = 32;

// Memory that stays unwritten is looked at before every operation. Once that has cost this many
// bytes, an allocation that has had its few looks counts as written.
constexpr std::uint64_t kMostBytesLookedAt = 1 << 30;
constexpr std::uint64_t kLeastCostOfALook = 4096;
constexpr int kFewLooks = 8;

struct FreshAllocation {
  std::uint64_t start = 0;
  int looks = 0;
};

std::vector<FreshAllocation> freshAllocations;
std::uint64_t bytesLookedAt = 0;

std::uint32_t wordIn(const void* bytes, std::uint64_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, static_cast<const std::byte*>(bytes) + offset, sizeof word);
  return word;
}

void forgetShortStretches(std::span<std::uint8_t> marks) {
  for (auto start = std::ranges::find(marks, 1); start != marks.end();) {
    const auto end = std::find(start, marks.end(), 0);
    if (static_cast<std::uint64_t>(end - start) < kSureBytes) std::fill(start, end, 0);
    start = std::find(end, marks.end(), 1);
  }
}

// Returns whether any of it is still unwritten.
bool updateMarks(Allocation& allocation) {
  const Region& region = allocation.region;
  std::uint8_t* const marks = allocation.unwritten.data();
  const std::uint64_t whole = region.bytes / kWordBytes * kWordBytes;
  bool partsOfWords = false;
  for (std::uint64_t offset = 0; offset < whole; offset += kWordBytes) {
    const std::uint32_t mark = wordIn(marks, offset);
    const std::uint32_t change = wordIn(region.data, offset) ^ kFreshWord;
    if (mark == 0 || (mark == kAllMarked && change == 0)) continue;
    partsOfWords |= mark == kAllMarked && (change >> 16 == 0 || change << 16 == 0);
    std::memset(marks + offset, 0, kWordBytes);
  }
  // The bytes after the last word are too few to be judged by themselves.
  if (std::memcmp(region.data + whole, &kFreshWord, region.bytes - whole) != 0 ||
      (whole > 0 && marks[whole - 1] == 0))
    std::memset(marks + whole, 0, region.bytes - whole);
  if (partsOfWords) forgetShortStretches(allocation.unwritten);
  return std::memchr(marks, 1, region.bytes) != nullptr;
}

}  // namespace

void markUnwrittenByHost(DeviceMemory& memory, const Region& region) {
  const std::uint64_t whole = region.bytes / kWordBytes * kWordBytes;
  for (std::uint64_t offset = 0; offset < whole; offset += kWordBytes) {
    std::memcpy(region.data + offset, &kFreshWord, kWordBytes);
  }
  std::memcpy(region.data + whole, &kFreshWord, region.bytes - whole);
  memory.markUnwritten(region.start);
  freshAllocations.push_back({region.start});
}

void noticeHostWrites(DeviceMemory& memory) {
  for (FreshAllocation& fresh : freshAllocations) {
    ++fresh.looks;
  }
  std::erase_if(freshAllocations, [&](const FreshAllocation& fresh) {
    Allocation* const allocation = memory.allocationNear(fresh.start);
    if (allocation == nullptr || !allocation->hostVisible || allocation->unwritten.empty())
      return true;
    const Region& region = allocation->region;
    bytesLookedAt += std::max(region.bytes, kLeastCostOfALook);
    const bool affordable = fresh.looks <= kFewLooks || bytesLookedAt <= kMostBytesLookedAt;
    if (affordable && updateMarks(*allocation)) return false;
    memory.markWritten(region.start, region.bytes);
    return true;
  });
  if (freshAllocations.empty()) bytesLookedAt = 0;
}

}  // namespace warpbook::simulator
