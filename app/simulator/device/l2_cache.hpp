// What earlier launches and copies have left in the L2 cache. It is kept by stretches of addresses
// and not by lines, since only a sample of each launch's accesses is seen.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simulator/device/time_model.hpp"

namespace warpbook::simulator {

inline constexpr double kLineBytes = 128;

// Addresses that one launch or copy goes through.
struct Stretch {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  double lineBytes = 0;  // the room that it takes: less than its length if it skips lines

  [[nodiscard]] double length() const { return static_cast<double>(end - start); }
  bool operator==(const Stretch&) const = default;
};

class L2Cache {
 public:
  using Work = std::vector<Stretch>;
  using History = std::vector<Work>;  // the latest first; no address is there twice

  explicit L2Cache(const TimeModel& time) : time_(time) {}

  // The share of the stretch that is still there when it is reached, by work whose stretches take
  // `workBytes` of room in all.
  [[nodiscard]] double shareKept(const Stretch& stretch, double workBytes) const;
  // The stretches of one launch or copy.
  void fill(std::span<const Stretch> stretches);

  // Moves that many bytes, and returns how long the L2 cache and the memory take. An address is 0
  // for an end that is not on the card.
  Nanoseconds transfer(std::uint64_t from, std::uint64_t to, std::uint64_t bytes);

  [[nodiscard]] const History& history() const { return history_; }
  void setHistory(const History& history) { history_ = history; }

 private:
  const TimeModel& time_;
  History history_;
};

}  // namespace warpbook::simulator
