// Reads of shared arrays that no thread has written since the last barrier. They matter only if one
// does before the next, which in a tiled kernel never happens. So they wait in a list, which is
// many times cheaper than noting each lane. The same goes for an array that is only summed into.
#pragma once

#include <utility>

#include "simulator/checks/shadow.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

class IdleReads {
 public:
  struct Read {
    AccessRecord first;  // lane 0's
    LaneMask lanes;
    std::uint32_t bytes;
    Access::Pattern pattern;
    // Of each group of a pattern. Without one, the first says where they start in `addresses_`.
    std::array<std::uint32_t, kLanes / Access::kGroup> starts;
  };

  // All the block's warps have passed a barrier.
  void forget(const Block& block) {
    for (const std::size_t array : used_) {
      arrays_[array].count = 0;
      arrays_[array].isOpen = true;
    }
    used_.clear();
    addresses_.clear();
    arrays_.resize(block.sharedArrays.size());
    isOpen_ = true;
  }

  // False if the read must be noted at once.
  [[gnu::always_inline]] bool keep(const Block& block, const Access& access, AccessRecord first) {
    List& list = listFor(block, access.array);
    if (!isOpen_ || !list.isOpen || list.count == kMostReads || &list == &arrays_[kWholeShared])
      return false;
    if (list.count > 0 && list.reads.front().first.act() != first.act()) return false;
    if (list.count == list.reads.size()) list.reads.emplace_back();
    Read& read = list.reads[list.count++];
    read.first = first;
    read.lanes = access.lanes;
    read.bytes = access.bytes;
    read.pattern = access.pattern;
    for (std::size_t group = 0; group < read.starts.size(); ++group) {
      read.starts[group] = static_cast<std::uint32_t>(access.addresses[group * Access::kGroup]);
    }
    if (access.pattern != Access::Pattern::Scattered) return true;
    read.starts.front() = static_cast<std::uint32_t>(addresses_.size());
    addresses_.insert(addresses_.end(), access.addresses.begin(), access.addresses.end());
    return true;
  }

  // These pass on the reads that wait, of one array or of all, and take no more until forget().
  template <class Note>
  void close(const Block& block, const Array& array, const Note& note) {
    List& list = listFor(block, array);
    if (&list == &arrays_[kWholeShared]) return closeAll(note);
    pass(list, note);
  }

  template <class Note>
  void closeAll(const Note& note) {
    if (!std::exchange(isOpen_, false)) return;
    for (const std::size_t array : used_) {
      pass(arrays_[array], note);
    }
  }

 private:
  static constexpr std::size_t kMostReads = 1 << 16;  // of one array: up to 10 MB

  struct List {
    std::vector<Read> reads;
    std::size_t count = 0;
    bool isOpen = true;
  };

  List& listFor(const Block& block, const Array& array) {
    const auto index = static_cast<std::size_t>(array.slot - block.sharedArrays.data());
    List& list = arrays_[index];
    if (list.count == 0 && list.isOpen && isOpen_) used_.push_back(index);
    return list;
  }

  [[nodiscard]] Access accessOf(const Read& read) const {
    Access access{
        .space = Space::Shared, .lanes = read.lanes, .bytes = read.bytes, .pattern = read.pattern};
    const std::uint32_t step = read.pattern == Access::Pattern::Consecutive ? read.bytes : 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      access.addresses[lane] =
          read.pattern == Access::Pattern::Scattered
              ? addresses_[read.starts.front() + lane]
              : read.starts[lane / Access::kGroup] + lane % Access::kGroup * step;
    }
    return access;
  }

  template <class Note>
  void pass(List& list, const Note& note) {
    for (std::size_t index = 0; index < list.count; ++index) {
      note(list.reads[index].first, accessOf(list.reads[index]));
    }
    list.count = 0;
    list.isOpen = false;
  }

  std::vector<List> arrays_;       // as in Block::sharedArrays
  std::vector<std::size_t> used_;  // those that forget() has to reset
  std::vector<std::uint32_t> addresses_;
  bool isOpen_ = true;
};

}  // namespace warpbook::simulator
