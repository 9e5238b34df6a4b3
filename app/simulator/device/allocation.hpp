// One piece of the device's global memory.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <thread>
#include <vector>

#include "report/phrase.hpp"

namespace warpbook::simulator {

using report::HostSite;
using report::TextOrSite;

// Fills memory that nothing has written, since zeros would hide a missing initialisation.
// Four of them are -431602080 as a float and -842150451 as an int.
inline constexpr std::byte kUnwritten{0xCD};

// A stretch of simulated addresses, and where its bytes are kept.
struct Region {
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
  std::byte* data = nullptr;

  [[nodiscard]] bool holds(std::uint64_t address, std::uint64_t length) const {
    return length <= bytes && address - start <= bytes - length;
  }
  [[nodiscard]] std::byte* at(std::uint64_t address) const { return data + (address - start); }
};

// Which parts of an allocation kernels have read or written, since its owner last cleared this.
struct Reached {
  static constexpr std::uint64_t kPartBytes = 64 << 10;

  std::vector<std::uint8_t> parts;  // 1 or 0 for each
  std::uint8_t any = 0;

  // The blocks of a launch may run on several threads.
  void mark(std::uint64_t offset) {
    if (offset / kPartBytes >= parts.size()) return;
    const std::atomic_ref part(parts[offset / kPartBytes]);
    if (part.load(std::memory_order_relaxed) != 0) return;
    part.store(1, std::memory_order_relaxed);
    std::atomic_ref(any).store(1, std::memory_order_relaxed);
  }
};

// Work that the first of several threads does, while the others wait for it. Zeros are a new one.
class FirstComer {
 public:
  [[nodiscard]] bool isDone() const { return state_.load(std::memory_order_acquire) == Done; }

  template <class Work>
  void run(const Work& work) {
    State expected = NotBegun;
    if (state_.compare_exchange_strong(expected, UnderWay)) {
      work();
      state_.store(Done, std::memory_order_release);
    }
    while (!isDone()) {
      std::this_thread::yield();
    }
  }

 private:
  enum State : std::uint8_t { NotBegun, UnderWay, Done };

  std::atomic<State> state_ = NotBegun;
};

// The parts of a large allocation, which take no memory until they are first used.
struct UnusedParts {
  static constexpr std::uint64_t kPartBytes = 2 << 20;

  explicit UnusedParts(std::uint64_t bytes)
      : firstUses((bytes + kPartBytes - 1) / kPartBytes), left(firstUses.size()) {}

  std::vector<FirstComer> firstUses;
  std::atomic<std::size_t> left;
};

struct Allocation {
  Region region;
  TextOrSite name;           // for findings: a variable's own, or the call that made it
  bool hostVisible = false;  // host code reaches it too, at its simulated address
  // One for each byte: 1 while nothing has written it, else 0. Empty if all count as written.
  std::span<std::uint8_t> unwritten;
  std::shared_ptr<std::byte[]> storage;
  std::shared_ptr<std::byte[]> markStorage;
  std::shared_ptr<UnusedParts> unused;  // null if all of it was ready from the start
  HostSite releasedBy;                  // the call that freed it, or has asked a stream to
  bool madeByKernel = false;            // with malloc or new
  bool constant = false;                // a __constant__ variable, however it is addressed
  // Of a pitched allocation: the distance between rows, and how much of each row was asked for.
  std::uint64_t pitch = 0;
  std::uint64_t rowBytes = 0;
  std::shared_ptr<Reached> reached;  // null unless somebody wants to know
  bool wasUsed = false;              // by a kernel: see DeviceMemory::takeUsed

  [[nodiscard]] bool hasUnusedParts() const {
    return unused && unused->left.load(std::memory_order_acquire) != 0;
  }
  // Makes the bytes and their marks ready for use. Several threads may call it at once. Throws
  // std::bad_alloc if this computer's memory has run out.
  void prepare(std::uint64_t offset, std::uint64_t bytes, bool overwritesAll = false) const;

  [[nodiscard]] bool isPadding(std::uint64_t address) const {
    return pitch != 0 && (address - region.start) % pitch >= rowBytes;
  }
  [[nodiscard]] bool freed() const { return region.data == nullptr || !releasedBy.empty(); }
};

}  // namespace warpbook::simulator
