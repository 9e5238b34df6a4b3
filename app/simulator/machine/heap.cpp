#include "simulator/machine/heap.hpp"

#include <algorithm>

#include "simulator/machine/block.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kHeapUnit = 80;
constexpr std::uint64_t kMostBookkeeping = 1 << 20;
// On an H200, 200,000 threads that each took and freed 64 bytes all got them. With 1 KiB most did
// not.
constexpr std::uint64_t kSmallestReserved = 1024;

std::uint64_t heapCostOf(std::uint64_t bytes) {
  return roundUp(std::max<std::uint64_t>(bytes, 1), kHeapUnit);
}

}  // namespace

Heap::Heap(const Launch& launch)
    : capacity_(launch.heapBytes - std::min(launch.heapBytes / 8, kMostBookkeeping) + kHeapUnit),
      kept_(launch.heapUsed) {}

std::uint64_t& Heap::reserveOf(const Warp& warp) {
  wasCalled_ = true;
  const Launch& launch = warp.block->launch;
  const std::uint64_t block = warp.block->placement.number;
  const std::uint64_t wave = block / launch.multiprocessors / launch.blocksPerMultiprocessor;
  if (wave > wave_) {
    wave_ = wave;
    reserves_.clear();
    reserved_ = 0;
  }
  return reserves_[block * kLanes + warp.index];
}

bool Heap::take(const Warp& warp, std::uint64_t bytes) {
  std::uint64_t& reserve = reserveOf(warp);
  const std::uint64_t cost = heapCostOf(std::min(bytes, capacity_ + 1));
  const std::uint64_t own = std::min(reserve, cost);
  if (kept_ + reserved_ + cost - own > capacity_) {
    hasRefused_ = true;
    return false;
  }
  reserve -= own;
  reserved_ -= own;
  kept_ += cost;
  return true;
}

void Heap::giveBack(const Warp& warp, std::uint64_t bytes) {
  std::uint64_t& reserve = reserveOf(warp);
  const std::uint64_t cost = std::min(heapCostOf(bytes), kept_);
  kept_ -= cost;
  if (bytes < kSmallestReserved) return;
  reserve += cost;
  reserved_ += cost;
}

}  // namespace warpbook::simulator
