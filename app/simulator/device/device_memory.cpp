#include "simulator/device/device_memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>
#include "simulator/platform/platform.hpp"
#include "simulator/types/sizes.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::size_t kReleasesRemembered = 1024;
constexpr std::uint64_t kPage = 4096;

// The addresses suffice for 87,000 allocations with full margins. Linux allows a process 65,530
// mappings, and a host-visible allocation takes up to two.
constexpr std::uint64_t kMostApart = 65'536;
constexpr std::uint64_t kMostMappedApart = 4096;
constexpr std::uint64_t kLargestPacked = 1 << 20;
constexpr std::uint64_t kPackedRangeBytes = 16 << 20;

// They start as written.
void addMarks(Allocation& allocation) {
  if (!allocation.unwritten.empty()) return;
  allocation.markStorage = platform::allocateZeros(allocation.region.bytes);
  if (!allocation.markStorage) throw std::bad_alloc();
  allocation.unwritten = {reinterpret_cast<std::uint8_t*>(allocation.markStorage.get()),
                          allocation.region.bytes};
}

void dropMarks(Allocation& allocation) {
  allocation.unwritten = {};
  allocation.markStorage.reset();
}

// Null if all of the allocation counts as written.
std::uint8_t* marksAt(const Allocation* allocation, std::uint64_t address, std::uint64_t bytes) {
  if (allocation == nullptr || allocation->unwritten.empty()) return nullptr;
  const std::uint64_t offset = address - allocation->region.start;
  allocation->prepare(offset, bytes);
  return allocation->unwritten.data() + offset;
}

}  // namespace

std::uint64_t DeviceMemory::marginAt(std::uint64_t address) {
  if (!isDeviceAddress(address)) return 0;
  return isPacked(address) ? kPackedMargin : kMargin;
}

// Addresses are used again as late as possible, so that a stale pointer stays invalid.
std::optional<std::uint64_t> DeviceMemory::chooseAddress(std::uint64_t bytes) {
  const std::uint64_t stride = roundUp(bytes, kMargin) + 2 * kMargin;
  for (int wraps = 0; wraps < 2;) {
    if (next_ + stride > kFirstPacked) {
      next_ = kFirstAddress;
      ++wraps;
    }
    const auto neighbour = allocations_.upper_bound(next_ - kMargin);
    if (neighbour == allocations_.end() || neighbour->second.region.start >= next_ + stride) {
      next_ += stride;
      return next_ - stride;
    }
    next_ = roundUp(neighbour->first, kMargin) + kMargin;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> DeviceMemory::pack(PackedRange& range, std::uint64_t bytes) {
  const std::uint64_t stride = roundUp(bytes, kPackedMargin) + 2 * kPackedMargin;
  if (range.start == 0 || range.used + stride > kPackedRangeBytes) {
    if (nextRange_ == kLastAddress) return std::nullopt;
    range = {.start = std::exchange(nextRange_, nextRange_ + kPackedRangeBytes)};
  }
  return range.start + std::exchange(range.used, range.used + stride) + kPackedMargin;
}

// A range stays mapped while any allocation on it lives, so each gives its whole pages back.
platform::Mapping DeviceMemory::mapPacked(std::uint64_t start, std::uint64_t bytes) {
  if (!hostRange_.storage) {
    platform::Mapping whole =
        platform::mapMemoryAt(hostRange_.start, kPackedRangeBytes, tracksWrites_);
    if (whole.addressIsTaken) hostRange_ = {};
    if (!whole.storage) return whole;
    hostRange_.storage = std::move(whole.storage);
  }
  const std::uint64_t offset = start - hostRange_.start;
  const auto discard = [=, range = hostRange_.storage, hasSecondView = tracksWrites_](std::byte*) {
    const std::uint64_t first = roundUp(offset, kPage);
    const std::uint64_t end = (offset + bytes) / kPage * kPage;
    if (first < end) platform::discardPages(range.get() + first, end - first, hasSecondView);
  };
  return {platform::Storage(hostRange_.storage.get() + offset, discard)};
}

std::optional<Region> DeviceMemory::allocate(std::uint64_t bytes, TextOrSite name) {
  return place(bytes, std::move(name), false);
}

std::optional<Region> DeviceMemory::reserve(std::uint64_t bytes, TextOrSite name,
                                            std::uint64_t address) {
  return place(bytes, std::move(name), !lazy_ && bytes > UnusedParts::kPartBytes, address);
}

std::optional<Region> DeviceMemory::place(std::uint64_t bytes, TextOrSite name, bool fillsLater,
                                          std::uint64_t address) {
  if (bytes > available()) return std::nullopt;
  const bool packed = allocations_.size() >= kMostApart && bytes <= kLargestPacked;
  std::optional<std::uint64_t> start = address;
  if (address == 0) start = packed ? pack(deviceRange_, bytes) : chooseAddress(bytes);
  platform::Storage storage =
      lazy_ || fillsLater ? platform::allocateZeros(bytes) : platform::allocateMemory(bytes);
  if (!start || !storage) return std::nullopt;

  const Region region{*start, bytes, storage.get()};
  Allocation allocation{.region = region, .name = std::move(name), .storage = std::move(storage)};
  if (tracksWrites_) addMarks(allocation);
  if (fillsLater) {
    allocation.unused = std::make_shared<UnusedParts>(bytes);
  } else {
    if (!lazy_) std::fill_n(region.data, bytes, kUnwritten);
    std::ranges::fill(allocation.unwritten, 1);
  }
  allocations_[*start + bytes + marginAt(*start)] = std::move(allocation);
  used_ += bytes;
  return region;
}

// Mapped at an address of the device's range, so that it has the same margins.
std::optional<Region> DeviceMemory::allocateHostVisible(std::uint64_t bytes, TextOrSite name,
                                                        bool withSecondView) {
  if (bytes > available()) return std::nullopt;
  const bool packed = (hostVisible_ >= kMostMappedApart || allocations_.size() >= kMostApart) &&
                      bytes <= kLargestPacked;
  std::uint64_t start = 0;
  // Another simulator of this process may have mapped an address already.
  platform::Mapping mapping{.addressIsTaken = true};
  for (std::uint64_t tries = 0; mapping.addressIsTaken && tries < kMostApart; ++tries) {
    start = (packed ? pack(hostRange_, bytes) : chooseAddress(bytes)).value_or(0);
    if (start == 0) return std::nullopt;
    mapping = packed ? mapPacked(start, bytes)
                     : platform::mapMemoryAt(start, std::max<std::size_t>(bytes, 1),
                                             withSecondView || tracksWrites_);
  }
  if (!mapping.storage) return std::nullopt;
  const Region region{start, bytes, mapping.storage.get()};
  allocations_[start + bytes + marginAt(start)] = {.region = region,
                                                   .name = std::move(name),
                                                   .hostVisible = true,
                                                   .storage = std::move(mapping.storage)};
  used_ += bytes;
  ++hostVisible_;
  return region;
}

bool DeviceMemory::adopt(void* memory, std::uint64_t bytes, TextOrSite name) {
  const auto start = reinterpret_cast<std::uint64_t>(memory);
  const auto next = adopted_.upper_bound(start);
  if (next != adopted_.end() && next->second.region.start < start + bytes) return false;
  adopted_[start + bytes] = {.region = {start, bytes, static_cast<std::byte*>(memory)},
                             .name = std::move(name),
                             .hostVisible = true};
  ++hostVisible_;
  return true;
}

void DeviceMemory::markWritten(std::uint64_t address, std::uint64_t bytes) {
  Allocation* const allocation = allocationNear(address);
  if (allocation == nullptr || allocation->unwritten.empty()) return;
  const Region& region = allocation->region;
  if (!region.holds(address, bytes)) return;
  if (bytes == region.bytes) return dropMarks(*allocation);
  // Marks that are only read take no memory.
  std::uint8_t* const marks = marksAt(allocation, address, bytes);
  for (std::uint64_t done = 0; done < bytes; done += UnusedParts::kPartBytes) {
    const std::uint64_t length = std::min(UnusedParts::kPartBytes, bytes - done);
    if (std::memchr(marks + done, 1, length) != nullptr) std::memset(marks + done, 0, length);
  }
}

void DeviceMemory::markAllWritten() {
  for (auto& [end, allocation] : allocations_) {
    dropMarks(allocation);
  }
}

void DeviceMemory::markUnwritten(std::uint64_t address) {
  Allocation* const allocation = allocationNear(address);
  if (allocation == nullptr || !tracksWrites_) return;
  addMarks(*allocation);
  std::ranges::fill(allocation->unwritten, 1);
}

void DeviceMemory::copyMarks(std::uint64_t to, std::uint64_t from, std::uint64_t bytes) {
  Allocation* const target = allocationNear(to);
  if (target == nullptr || target->hostVisible) return markWritten(to, bytes);
  const std::uint8_t* const marks = marksAt(allocationNear(from), from, bytes);
  if (marks == nullptr || std::memchr(marks, 1, bytes) == nullptr) return markWritten(to, bytes);
  addMarks(*target);
  std::memmove(marksAt(target, to, bytes), marks, bytes);
}

std::uint64_t DeviceMemory::unwrittenTail(std::uint64_t address, std::uint64_t bytes) const {
  const std::uint8_t* const marks = marksAt(allocationNear(address), address, bytes);
  if (marks == nullptr) return 0;
  const auto* const first = static_cast<const std::uint8_t*>(std::memchr(marks, 1, bytes));
  if (first == nullptr) return 0;
  const auto tail = static_cast<std::uint64_t>(marks + bytes - first);
  return isAllUnwritten(address + bytes - tail, tail) ? tail : 0;
}

bool DeviceMemory::isAllUnwritten(std::uint64_t address, std::uint64_t bytes) const {
  const std::uint8_t* const marks = marksAt(allocationNear(address), address, bytes);
  return marks != nullptr && std::memchr(marks, 0, bytes) == nullptr;
}

bool DeviceMemory::isPartlyUnwritten(std::uint64_t address, std::uint64_t bytes) const {
  const std::uint8_t* const marks = marksAt(allocationNear(address), address, bytes);
  return marks != nullptr && std::memchr(marks, 1, bytes) != nullptr;
}

void DeviceMemory::release(std::uint64_t start, HostSite site) {
  ++releases_;
  auto& table = isDeviceAddress(start) ? allocations_ : adopted_;
  const auto found = table.upper_bound(start);
  if (found == table.end() || found->second.region.start != start) return;
  const Allocation& allocation = found->second;
  if (allocation.hostVisible) --hostVisible_;
  if (isDeviceAddress(start)) {
    used_ -= allocation.region.bytes;
    released_.push_front({.region = {start, allocation.region.bytes},
                          .name = allocation.name,
                          .hostVisible = allocation.hostVisible,
                          .releasedBy = std::move(site)});
    if (released_.size() > kReleasesRemembered) released_.pop_back();
  }
  table.erase(found);
}

Region DeviceMemory::near(std::uint64_t address) const {
  const Allocation* const allocation = allocationNear(address);
  return allocation != nullptr ? allocation->region : Region{};
}

const Allocation* DeviceMemory::allocationNear(std::uint64_t address) const {
  const auto& table = isDeviceAddress(address) ? allocations_ : adopted_;
  const auto found = table.upper_bound(address);
  if (found == table.end()) return nullptr;
  const std::uint64_t start = found->second.region.start;
  return address >= start - marginAt(start) ? &found->second : nullptr;
}

Allocation* DeviceMemory::allocationNear(std::uint64_t address) {
  return const_cast<Allocation*>(std::as_const(*this).allocationNear(address));
}

const Allocation* DeviceMemory::releasedNear(std::uint64_t address) const {
  for (const Allocation& allocation : released_) {
    const Region& region = allocation.region;
    const std::uint64_t margin = marginAt(region.start);
    if (address >= region.start - margin && address < region.start + region.bytes + margin) {
      return &allocation;
    }
  }
  return nullptr;
}

std::vector<std::uint64_t> DeviceMemory::takeUsed() {
  std::vector<std::uint64_t> starts;
  for (auto* const table : {&allocations_, &adopted_}) {
    for (auto& [end, allocation] : *table) {
      if (std::exchange(allocation.wasUsed, false)) starts.push_back(allocation.region.start);
    }
  }
  std::ranges::sort(starts);
  return starts;
}

std::byte* DeviceMemory::find(std::uint64_t address, std::uint64_t bytes,
                              bool overwritesAll) const {
  const Allocation* const allocation = allocationNear(address);
  if (allocation == nullptr || !allocation->region.holds(address, bytes)) return nullptr;
  allocation->prepare(address - allocation->region.start, bytes, overwritesAll);
  return allocation->region.at(address);
}

}  // namespace warpbook::simulator
