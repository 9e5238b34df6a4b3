// Blocks that run on several cores give the results that they would give one after another.
//
// A core takes a share of neighbouring blocks. An atomic operation whose result nobody uses is only
// noted, and carried out once all earlier shares are done. Before anything else that depends on the
// order of blocks, the share waits until then.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

namespace warpbook::simulator {

struct Allocation;

struct Update {
  using Apply = void (*)(std::byte* place, std::uint64_t value);

  std::byte* place = nullptr;
  std::uint64_t value = 0;
  Apply apply = nullptr;
};

// Whose turn it is. Blocks are counted in the order in which they start.
class Turns {
 public:
  // Thrown at a share whose turn will never come, since an earlier block has failed.
  struct Abandoned {};

  Turns(std::uint64_t first, std::uint64_t end) : current_(first), end_(end) {}

  void await(std::uint64_t turn);
  // The blocks from `first` up to `next` are done, except for these updates.
  void finish(std::uint64_t first, std::uint64_t next, std::vector<Update>& updates);
  void endAt(std::uint64_t turn);

  [[nodiscard]] std::uint64_t end() const { return end_; }
  [[nodiscard]] bool wasAwaited() const { return wasAwaited_.load(std::memory_order_relaxed); }
  [[nodiscard]] bool hasLongBacklog() const;

 private:
  struct Finished {
    std::uint64_t next = 0;
    std::vector<Update> updates;
  };

  std::atomic<std::uint64_t> current_;
  std::atomic<std::uint64_t> end_;
  std::atomic<std::size_t> backlog_ = 0;
  std::atomic<bool> wasAwaited_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::uint64_t, Finished> finished_;  // by their first turn
};

class Share {
 public:
  explicit Share(Turns& turns) : turns_(turns) {}

  void begin(std::uint64_t first);
  void finish(std::uint64_t next);
  void takeTurn();
  [[nodiscard]] bool hasTurn() const { return hasTurn_; }

  // With `combines`, the order of such updates does not matter, so two of one place become one.
  void note(const Update& update, bool combines) {
    std::uint32_t& latest =
        latest_[reinterpret_cast<std::uintptr_t>(update.place) / 4 % latest_.size()];
    if (combines && latest < updates_.size() && updates_[latest].place == update.place &&
        updates_[latest].apply == update.apply)
      return update.apply(reinterpret_cast<std::byte*>(&updates_[latest].value), update.value);
    latest = static_cast<std::uint32_t>(updates_.size());
    updates_.push_back(update);
  }
  void noteUpdateOf(const Allocation* allocation) {
    if (!hasUpdated(allocation)) updated_.push_back(allocation);
  }
  [[nodiscard]] bool hasUpdated(const Allocation* allocation) const {
    return std::ranges::find(updated_, allocation) != updated_.end();
  }
  [[nodiscard]] bool isFull() const { return updates_.size() >= kMostUpdates; }

  static constexpr std::size_t kMostUpdates = 1 << 21;

 private:
  Turns& turns_;
  std::uint64_t first_ = 0;
  bool hasTurn_ = false;
  std::vector<Update> updates_;
  std::vector<const Allocation*> updated_;
  std::array<std::uint32_t, 1 << 14> latest_{};  // in `updates_`, by a part of the address
};

}  // namespace warpbook::simulator
