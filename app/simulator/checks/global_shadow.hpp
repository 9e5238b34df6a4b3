// What the race check knows of one allocation.
//
// Most arrays of a launch are only read, or only summed into, or have each byte written once. No
// two such accesses can race, so they need no records: only a bit for each byte. If one more access
// does not fit in, the launch starts over, and then has records for this allocation.
#pragma once

#include <atomic>
#include <optional>
#include <set>
#include <vector>

#include "simulator/checks/shadow.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

class GlobalShadow {
 public:
  enum class Use : std::uint8_t { None, OnlyRead, OnlyUpdated, WrittenOnce, Recorded };

  // `base` is where its first cell starts. See RaceCheck::Options for `recorded`.
  GlobalShadow(std::uint64_t base, std::uint64_t bytes,
               const std::optional<std::set<std::uint64_t>>& recorded);

  // True if the access needs no record. `line` is 0 if its place is of no interest, and else the
  // line plus 1. Throws StartOver.
  bool notesQuickly(const Access& access, Use use, std::uint32_t line);

  [[nodiscard]] Shadow& records() { return records_; }
  [[nodiscard]] const Shadow& records() const { return records_; }
  void addFootprint(const Kernel& kernel, std::vector<Touch>& touches) const;

 private:
  // True if one of the bytes had been marked.
  bool mark(std::uint64_t offset, std::uint64_t bytes, std::uint32_t line);

  std::uint64_t base_;
  std::atomic<Use> use_;
  Shadow records_;
  std::shared_ptr<std::byte[]> room_;
  std::shared_ptr<std::byte[]> bits_;
  std::vector<std::uint32_t> lines_;  // the lowest that has marked each page, plus 1
};

// Holds the pages that an access touches, while other cores are at work too.
class PageLocks {
 public:
  PageLocks(Shadow& shadow, std::uint64_t base, const Access& access);
  PageLocks(const PageLocks&) = delete;
  PageLocks& operator=(const PageLocks&) = delete;
  ~PageLocks();

 private:
  std::array<ShadowPage*, std::size_t{2} * kLanes> pages_;
  std::size_t count_ = 0;
};

}  // namespace warpbook::simulator
