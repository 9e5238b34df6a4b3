// Which blocks, warps and lanes go first. CUDA promises no order, so a correct kernel's answer is
// right under every schedule. Each one gives the same run every time.
#pragma once

#include <cstdint>
#include <numeric>

namespace warpbook::simulator {

// The numbers below `count`, each once.
class Permutation {
 public:
  Permutation(std::uint32_t count, std::uint32_t first, std::uint32_t step)
      : count_(count), first_(first), step_(step) {}

  [[nodiscard]] std::uint32_t operator[](std::uint32_t turn) const {
    return (first_ + turn * step_) % count_;
  }

 private:
  std::uint32_t count_;
  std::uint32_t first_;
  std::uint32_t step_;
};

struct Schedule {
  static constexpr std::uint32_t kLowestFirst = 0;
  static constexpr std::uint32_t kHighestFirst = 1;
  static constexpr std::uint32_t kShuffled = 2;  // as is each higher number, in a way of its own

  std::uint32_t order = kLowestFirst;
  // Whether others get a turn after each atomic or volatile access. If not, a warp runs on to its
  // next barrier, and a block to its end.
  bool interleaves = false;
  // Blocks change places only within groups of this many, and within a wave. So one that waits for
  // an earlier block never waits long, and few are under way at once.
  std::uint32_t blocksInAGroup = 16;
  // The order is chosen only so that sums of floats round otherwise than in the usual one.
  bool isForRounding = false;

  auto operator<=>(const Schedule&) const = default;

  // `occasion` gives each use a shuffle of its own.
  [[nodiscard]] Permutation of(std::uint32_t count, std::uint64_t occasion) const {
    if (order == kLowestFirst) return {count, 0, 1};
    if (order == kHighestFirst) return {count, count - 1, count - 1};
    std::uint64_t bits = (occasion + 1) * 0x9E3779B97F4A7C15 + order;
    bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
    bits ^= bits >> 29;
    // A step of 1 would keep neighbours in order.
    auto step = static_cast<std::uint32_t>(2 + (bits >> 32) % count);
    while (std::gcd(step, count) != 1 || (count > 2 && step % count == 1)) {
      ++step;
    }
    return {count, static_cast<std::uint32_t>(bits % count), step};
  }
};

}  // namespace warpbook::simulator
