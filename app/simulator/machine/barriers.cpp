#include "simulator/machine/barriers.hpp"

#include <algorithm>
#include <utility>

namespace warpbook::simulator {
namespace {

const Instruction& barrierAt(const Block& block, const Path& path) {
  return block.launch.kernel.code[path.next];
}

std::uint32_t operandOf(const Warp& warp, const Path& path, int source) {
  const Operand operand = barrierAt(*warp.block, path).sources[source];
  return warp.row<std::uint32_t>(operand)[firstLane(path.lanes)];
}

constexpr std::uint32_t kNoBarrier = kBarriers;

// The number of the barrier at which the whole warp waits.
std::uint32_t arrivedAt(const Warp& warp) {
  std::uint32_t number = kNoBarrier;
  for (const Path& path : warp.paths) {
    if (path.state != Path::State::AtBarrier) return kNoBarrier;
    const std::uint32_t own = operandOf(warp, path, 0) % kBarriers;
    if (number != kNoBarrier && number != own) return kNoBarrier;
    number = own;
  }
  return number;
}

void deliverVote(const Warp& warp, const Instruction& barrier, LaneMask lanes, int agreeing,
                 int voters) {
  const auto vote = static_cast<BarrierVote>(barrier.mode);
  if (vote == BarrierVote::Count) {
    forEachLane(lanes, [&](int lane) { warp.setBits(barrier.results[0], lane, agreeing); });
    return;
  }
  const bool passes = vote == BarrierVote::All ? agreeing == voters : agreeing > 0;
  warp.setPredicate(barrier.results[0], passes ? kAllLanes : 0, lanes);
}

// A set of warps is a mask too, since a block has at most 32.
void releaseWarps(Block& block, std::uint32_t warps) {
  tell(block, &Observer::barrierReleased, block, warps);
  if (block.timer != nullptr) block.timer->barrierReleased(block, warps);
  Ticks now = 0;
  int voters = 0;
  int agreeing = 0;
  forEachLane(warps, [&](int index) {
    const Warp& warp = block.warps[index];
    now = std::max(now, warp.ticks);
    for (const Path& path : warp.paths) {
      const Instruction& barrier = barrierAt(block, path);
      if (barrier.resultCount == 0) continue;
      voters += std::popcount(path.lanes);
      agreeing += std::popcount(path.lanes & warp.predicate(barrier.sources[2]));
    }
  });
  forEachLane(warps, [&](int index) {
    Warp& warp = block.warps[index];
    warp.ticks = now;
    for (Path& path : warp.paths) {
      const Instruction& barrier = barrierAt(block, path);
      if (barrier.resultCount > 0) deliverVote(warp, barrier, path.lanes, agreeing, voters);
      path = {path.next + 1, path.lanes, Path::State::Ready, path.frame};
    }
  });
}

}  // namespace

bool hasCountOfThreads(const Block& block, std::uint32_t warps) {
  const Warp& first = block.warps[firstLane(warps)];
  return operandOf(first, first.paths.front(), 1) != 0;
}

std::optional<std::uint64_t> partialBarrierOf(const Block& block, std::uint32_t warps) {
  if (!hasCountOfThreads(block, warps) || std::cmp_equal(std::popcount(warps), block.warps.size()))
    return std::nullopt;
  const Warp& first = block.warps[firstLane(warps)];
  return numberedBarrier(operandOf(first, first.paths.front(), 0));
}

bool releaseBarriers(Block& block) {
  std::uint32_t live = 0;
  for (const Warp& warp : block.warps) {
    if (warp.live != 0) live |= 1U << warp.index;
  }
  bool released = false;
  std::array<std::uint32_t, kBarriers> waiting{};
  for (const Warp& warp : block.warps) {
    const std::uint32_t number = arrivedAt(warp);
    if (number == kNoBarrier) continue;
    std::uint32_t& warps = waiting[number];
    std::uint32_t& arrivals = block.arrivals[number];
    warps |= 1U << warp.index;
    const std::uint32_t wanted = operandOf(warp, warp.paths.front(), 1);
    const std::uint32_t present = kLanes * std::popcount(warps);
    if (wanted == 0 ? warps != live : present + arrivals < wanted) continue;
    if (wanted > present) arrivals -= wanted - present;
    releaseWarps(block, std::exchange(warps, 0));
    released = true;
  }
  return released;
}

Fault stuckFault(Block& block) {
  for (Warp& warp : block.warps) {
    const auto path = std::ranges::find(warp.paths, Path::State::AtMemoryBarrier, &Path::state);
    if (path == warp.paths.end()) continue;
    warp.frame = path->frame;
    return faultOf(FaultKind::StuckAtBarrier, warp, firstLane(path->lanes), barrierAt(block, *path),
                   "stuck_at_memory_barrier");
  }
  Warp& warp = *std::ranges::find_if(block.warps, [](const Warp& one) { return one.live != 0; });
  const Path& path = warp.paths.front();
  warp.frame = path.frame;
  return faultOf(FaultKind::StuckAtBarrier, warp, firstLane(path.lanes), barrierAt(block, path),
                 "stuck_at_barrier");
}

}  // namespace warpbook::simulator
