// The device's global memory. Its addresses are not this process's, so host code that reads
// through a device pointer crashes as it would with a real card.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "report/phrase.hpp"
#include "simulator/device/allocation.hpp"

namespace warpbook::simulator {

namespace platform {
struct Mapping;
}

class DeviceMemory {
 public:
  // Unused on each side of an allocation, so that an overrun does not land in the next one.
  static constexpr std::uint64_t kMargin = 128 << 20;
  // A process has neither the addresses nor the mappings to keep very many allocations that far
  // apart. So once there are many, further small ones are packed, and share pages.
  static constexpr std::uint64_t kPackedMargin = 256;

  explicit DeviceMemory(std::uint64_t capacity) : capacity_(capacity) {}

  // Nothing if it does not fit.
  std::optional<Region> allocate(std::uint64_t bytes, TextOrSite name = {});
  // The same, but a large one takes memory only where it is used. Reach its bytes through find().
  // `address` is 0, or that of an earlier allocation of this size which has been released.
  std::optional<Region> reserve(std::uint64_t bytes, TextOrSite name, std::uint64_t address = 0);
  // The same for memory that host code reaches too, by the same address. It counts as written.
  // With a second view, Region::data stays open while the pages at that address are protected.
  // Memory that is packed has one only if writes are tracked, and then all memory has.
  std::optional<Region> allocateHostVisible(std::uint64_t bytes, TextOrSite name,
                                            bool withSecondView = true);
  // Lets kernels reach memory of the program's own. False if they reach some of it already.
  bool adopt(void* memory, std::uint64_t bytes, TextOrSite name);
  void release(std::uint64_t start, HostSite site = {});
  [[nodiscard]] std::uint64_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint64_t releases() const { return releases_; }
  [[nodiscard]] bool hasHostVisible() const { return hostVisible_ > 0; }
  [[nodiscard]] std::uint64_t available() const { return capacity_ - used_; }

  // For launches that run only a sample of their blocks, and so touch little of their memory. From
  // now on allocations start as zeros that cost nothing, and may add up to `capacity`.
  void allocateLazily(std::uint64_t capacity) {
    lazy_ = true;
    capacity_ = capacity;
  }

  // From now on, allocations start out unwritten and remember which bytes still are.
  void trackWrites() { tracksWrites_ = true; }
  void markWritten(std::uint64_t address, std::uint64_t bytes);
  void markAllWritten();
  // The whole allocation, whose bytes stay as they are.
  void markUnwritten(std::uint64_t address);
  // Either end may be host memory. What is copied into memory that the host reaches counts as
  // written.
  void copyMarks(std::uint64_t to, std::uint64_t from, std::uint64_t bytes);
  // How many bytes at the end of the range are unwritten, if all before them are written; else 0.
  [[nodiscard]] std::uint64_t unwrittenTail(std::uint64_t address, std::uint64_t bytes) const;
  [[nodiscard]] bool isAllUnwritten(std::uint64_t address, std::uint64_t bytes) const;
  [[nodiscard]] bool isPartlyUnwritten(std::uint64_t address, std::uint64_t bytes) const;

  // The allocation that holds the address or just misses it; null if there is none.
  [[nodiscard]] Allocation* allocationNear(std::uint64_t address);
  [[nodiscard]] const Allocation* allocationNear(std::uint64_t address) const;
  // Its region, or an empty one.
  [[nodiscard]] Region near(std::uint64_t address) const;
  // The same among recently released allocations, which have no data.
  [[nodiscard]] const Allocation* releasedNear(std::uint64_t address) const;

  // The starts, in order, of the allocations that kernels have used since this was last called.
  std::vector<std::uint64_t> takeUsed();

  // Null unless one allocation holds all of it. The bytes are ready for use.
  [[nodiscard]] std::byte* find(std::uint64_t address, std::uint64_t bytes,
                                bool overwritesAll = false) const;

  static bool isDeviceAddress(std::uint64_t address) {
    return address >= kFirstAddress - kMargin && address < kLastAddress;
  }
  static bool isPacked(std::uint64_t address) {
    return address >= kFirstPacked && address < kLastAddress;
  }

 private:
  // Linux puts nothing of a process between these.
  static constexpr std::uint64_t kFirstAddress = std::uint64_t{1} << 44;
  static constexpr std::uint64_t kLastAddress = std::uint64_t{1} << 46;
  static constexpr std::uint64_t kFirstPacked = kLastAddress - kFirstAddress;

  // A stretch of addresses from which packed allocations are cut, one after another.
  struct PackedRange {
    std::uint64_t start = 0;
    std::uint64_t used = 0;
    std::shared_ptr<std::byte[]> storage;  // of host-visible memory only
  };

  std::optional<Region> place(std::uint64_t bytes, TextOrSite name, bool fillsLater,
                              std::uint64_t address = 0);
  static std::uint64_t marginAt(std::uint64_t address);
  std::optional<std::uint64_t> chooseAddress(std::uint64_t bytes);
  std::optional<std::uint64_t> pack(PackedRange& range, std::uint64_t bytes);
  platform::Mapping mapPacked(std::uint64_t start, std::uint64_t bytes);

  std::uint64_t capacity_;
  std::uint64_t used_ = 0;
  std::uint64_t next_ = kFirstAddress;
  std::uint64_t nextRange_ = kFirstPacked;
  PackedRange deviceRange_;
  PackedRange hostRange_;
  std::map<std::uint64_t, Allocation> allocations_;  // by the end of the margin that follows
  std::map<std::uint64_t, Allocation> adopted_;      // by their end, since they have no margins
  std::deque<Allocation> released_;
  std::uint64_t hostVisible_ = 0;  // allocations
  std::uint64_t releases_ = 0;
  bool tracksWrites_ = false;
  bool lazy_ = false;
};

}  // namespace warpbook::simulator
