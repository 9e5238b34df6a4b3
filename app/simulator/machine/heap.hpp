// How full the heap is that malloc and new draw on in kernels. The sizes follow an H200, whose
// default heap of 8 MiB holds 90,669 pieces of up to 64 bytes, six of 1 MiB, or one of 7 MiB.
#pragma once

#include <cstdint>
#include <unordered_map>

namespace warpbook::simulator {

struct Launch;
struct Warp;

class Heap {
 public:
  explicit Heap(const Launch& launch);

  // False if there is no room.
  bool take(const Warp& warp, std::uint64_t bytes);
  void giveBack(const Warp& warp, std::uint64_t bytes);

  [[nodiscard]] bool wasCalled() const { return wasCalled_; }
  [[nodiscard]] bool hasRefused() const { return hasRefused_; }
  // What has not been freed.
  [[nodiscard]] std::uint64_t kept() const { return kept_; }

 private:
  std::uint64_t& reserveOf(const Warp& warp);

  std::uint64_t capacity_;
  std::uint64_t kept_;
  // On a card the warps of one wave run at once, so one cannot count on what another will free.
  // What a warp has freed stays its own until the wave ends.
  std::unordered_map<std::uint64_t, std::uint64_t> reserves_;
  std::uint64_t reserved_ = 0;
  std::uint64_t wave_ = 0;
  bool wasCalled_ = false;
  bool hasRefused_ = false;
};

}  // namespace warpbook::simulator
