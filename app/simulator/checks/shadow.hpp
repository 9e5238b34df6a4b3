// Who has touched each word of an array during one launch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace warpbook::simulator {

// Counts the points of a launch at which threads synchronize. 0 is before the launch.
using Moment = std::uint32_t;

enum class Act : std::uint8_t {
  Read,
  Poll,         // a volatile or relaxed read, which may run beside atomics
  GuardedRead,  // a volatile read of what a lock guards
  Swap,         // compare-and-swap, whose loop starts with a plain read by custom
  Atomic,       // one that may run beside any other, such as those that take and release a lock
  Update,       // an atomic that builds on the value: a sum, a minimum
  Reset,        // an atomic that replaces a value which its thread has not seen
  Flag,         // a volatile store after a fence, the customary way to raise a flag
  Guarded,      // a volatile store to what a lock guards
  Write,
};

inline bool writes(Act act) { return act > Act::GuardedRead; }

inline bool isStore(Act act) { return act >= Act::Guarded; }

inline bool isSignal(Act act) { return act != Act::Read && !isStore(act); }

inline bool conflict(Act left, Act right) {
  const auto [lower, higher] = std::minmax(left, right);
  if (higher == Act::Write) return true;
  if (higher == Act::Guarded) return lower != Act::Poll;
  if (lower == Act::Read) return higher >= Act::Atomic;
  return lower == Act::Update ? higher != Act::Update : lower == Act::Flag;
}

// One thread's access. Its block follows from its moment.
struct AccessRecord {
  static constexpr int kThreadBits = 10;
  static constexpr int kActBits = 4;
  static constexpr std::uint32_t kThreadMask = (1 << kThreadBits) - 1;
  static constexpr std::uint32_t kActMask = ((1 << kActBits) - 1) << kThreadBits;
  static constexpr std::uint32_t kMostLines = 1 << (31 - kThreadBits - kActBits);
  static constexpr std::uint32_t kBlockScope = 1U << 31;  // as of atomicAdd_block

  Moment moment = 0;  // 0 for none
  std::uint32_t details = 0;

  static AccessRecord of(Moment moment, std::uint32_t thread, Act act, std::uint32_t line) {
    const std::uint32_t known = line < kMostLines ? line : 0;
    return {moment, (known << kActBits | static_cast<std::uint32_t>(act)) << kThreadBits | thread};
  }
  [[nodiscard]] std::uint32_t thread() const { return details & kThreadMask; }
  [[nodiscard]] Act act() const { return static_cast<Act>((details & kActMask) >> kThreadBits); }
  [[nodiscard]] std::uint32_t line() const {
    return (details >> (kThreadBits + kActBits)) % kMostLines;
  }
  [[nodiscard]] bool hasBlockScope() const { return (details & kBlockScope) != 0; }
};

// Each word has its last write, two reads that nothing orders, and two such polls or atomics. Two
// are enough to show a race, since a thread can be only one of them, unless some threads meet and
// others do not: see AccessLists. A plane takes no memory until it is needed.
class ShadowPage {
 public:
  static constexpr int kBits = 13;
  static constexpr std::uint64_t kBytes = 1 << kBits;
  enum Plane : std::uint8_t { Writes, First, Second, FirstSignal, SecondSignal };
  static constexpr Plane kAllPlanes[] = {Writes, FirstSignal, SecondSignal, First, Second};

  // A cell stands for 1 << grain() bytes: as many as the narrowest access so far.
  [[nodiscard]] int grain() const { return grain_; }
  [[nodiscard]] std::uint64_t cells() const { return kBytes >> grain_; }
  [[nodiscard]] std::uint64_t cellAt(std::uint64_t offset) const {
    return offset % kBytes >> grain_;
  }
  void refine(int grain) {
    if (grain < grain_) split(grain);
  }

  [[nodiscard]] AccessRecord* plane(Plane which) const { return planes_[which]; }
  [[nodiscard]] AccessRecord at(Plane which, std::uint64_t cell) const {
    return planes_[which] != nullptr ? planes_[which][cell] : AccessRecord{};
  }
  AccessRecord* need(Plane which) {
    if (planes_[which] == nullptr) makePlane(which);
    return plane(which);
  }

  // Zeros for each plane, `stride` records apart. They serve while a cell has four bytes or more.
  static constexpr int kFinestInRoom = 2;
  void useRoom(AccessRecord* room, std::uint64_t stride) {
    room_ = room;
    roomStride_ = stride;
  }

  // For a launch on several cores.
  void lock();
  void unlock();

 private:
  void makePlane(Plane which);
  void split(int grain);

  int grain_ = 4;
  bool isLocked_ = false;
  std::array<AccessRecord*, std::size(kAllPlanes)> planes_{};
  AccessRecord* room_ = nullptr;
  std::uint64_t roomStride_ = 0;
  std::array<std::unique_ptr<AccessRecord[]>, std::size(kAllPlanes)> owned_;
};

using Shadow = std::vector<ShadowPage>;

}  // namespace warpbook::simulator
