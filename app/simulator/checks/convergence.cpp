#include "simulator/checks/convergence.hpp"

#include <algorithm>
#include <cstdio>

#include "simulator/machine/collectives.hpp"
#include "simulator/machine/control_flow.hpp"

namespace warpbook::simulator {
namespace {

std::string maskText(LaneMask mask) {
  char text[11];
  std::snprintf(text, sizeof text, "0x%08x", mask);
  return text;
}

// What a thread can reach from an instruction, without leaving its routine.
std::vector<bool> reachableFrom(const std::vector<Instruction>& code, std::uint32_t start) {
  std::vector<bool> reached(code.size());
  for (std::vector<std::uint32_t> pending{start}; !pending.empty();) {
    const std::uint32_t index = pending.back();
    pending.pop_back();
    if (reached[index]) continue;
    reached[index] = true;
    if (code[index].flow == Flow::Branch) pending.push_back(code[index].target);
    if (fallsThrough(code[index])) pending.push_back(index + 1);
  }
  return reached;
}

// The first instruction, outside any loop around `start`, that every thread at `start` comes to.
// Only loops jump backwards and each is in one piece, so it is one that no jump passes over.
std::optional<std::uint32_t> joinAfter(const std::vector<Instruction>& code, std::uint32_t start) {
  const std::vector<bool> reached = reachableFrom(code, start);
  std::uint32_t loopEnd = start;
  for (std::uint32_t index = start; index < code.size(); ++index) {
    if (reached[index] && code[index].flow == Flow::Branch && code[index].target <= start) {
      loopEnd = index;
    }
  }
  std::uint32_t furthest = 0;
  for (std::uint32_t index = 0; index < code.size(); ++index) {
    if (!reached[index]) continue;
    if (index > loopEnd && furthest <= index) return index;
    const Instruction& instruction = code[index];
    if (instruction.flow == Flow::Exit || instruction.flow == Flow::Return) break;
    if (instruction.flow == Flow::Branch) furthest = std::max(furthest, instruction.target);
  }
  return std::nullopt;
}

}  // namespace

void ConvergenceCheck::blockStarted(const Block& block) {
  blockResumed(block);
  block_->lanesThatCame.clear();
  block_->latest.resize(block.warps.size());
  for (std::vector<Latest>& ofWarp : block_->latest) {
    ofWarp.clear();
  }
}

void ConvergenceCheck::blockResumed(const Block& block) { block_ = &blocks_[&block]; }

void ConvergenceCheck::branching(const Warp& warp, const Instruction& instruction, LaneMask active,
                                 LaneMask /*taken*/) {
  noteWork(warp, instruction, active);
}

void ConvergenceCheck::accessing(const Warp& warp, const Instruction& instruction,
                                 const Access& access) {
  if (access.space == Space::Global || access.space == Space::Shared)
    noteWork(warp, instruction, access.lanes);
}

[[gnu::noinline]] void ConvergenceCheck::setApart(std::vector<Latest>& ofWarp, LaneMask lanes) {
  for (Latest& earlier : ofWarp) {
    earlier.lanes &= ~lanes;
  }
  std::erase_if(ofWarp, [](const Latest& earlier) { return earlier.lanes == 0; });
  ofWarp.push_back({lanes});
}

const std::vector<bool>& ConvergenceCheck::codeAfter(const Kernel& kernel, std::uint32_t index) {
  const auto [found, isNew] = after_.try_emplace(index, kernel.code.size());
  if (const auto join = isNew ? joinAfter(kernel.code, index) : std::nullopt) {
    found->second = reachableFrom(kernel.code, *join);
  }
  return found->second;
}

// A thread that returns early is no longer waited for, which is safe. One that steps around the
// meeting and then does what the others do after it has lost what the meeting was for.
const ConvergenceCheck::Latest* ConvergenceCheck::wentPast(const Warp& warp, LaneMask absent,
                                                           const CallPath& meeting) {
  for (const Latest& latest : block_->latest[warp.index]) {
    if ((latest.lanes & absent) == 0) continue;
    const Place place = latest.place(warp);
    const auto [theirs, ours] = std::ranges::mismatch(place.callPath, meeting);
    if (ours == meeting.end() || *ours == 0 || *theirs == 0) continue;
    if (codeAfter(warp.block->launch.kernel, *ours - 1)[*theirs - 1]) return &latest;
  }
  return nullptr;
}

void ConvergenceCheck::barrierReleased(const Block& block, std::uint32_t warps) {
  const Kernel& kernel = block.launch.kernel;
  const Warp& first = block.warps[firstLane(warps)];
  const Path& waiting = first.paths.front();
  const Instruction& barrier = kernel.code[waiting.next];
  // With a count of threads, the program has said itself who takes part.
  if (first.bits(barrier.sources[1], firstLane(waiting.lanes)) != 0) return;

  const CallPath meeting = callPathOf(first, barrier, waiting.frame);
  const std::uint32_t line = lineOf(first, barrier, waiting.frame);
  // Thrust and CUB know things about the hardware that a student's code may not rely on.
  if (line != 0 && !kernel.lines[line].isStudents) return;
  const auto blame = [&](const Warp& warp, LaneMask lanes, std::uint32_t otherLine,
                         const char* key) {
    findings_.add({FindingKind::BarrierDivergence, line, otherLine, this}, warp, lanes, [&] {
      const std::uint32_t thread = first.index * kLanes + firstLane(waiting.lanes);
      return about(warp, firstLane(lanes), key, {positionText(thread, block.launch.block)});
    });
  };
  std::vector<LaneMask>& lanesThatCame = block_->lanesThatCame[meeting];
  lanesThatCame.resize(block.warps.size());
  for (const Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      const Instruction& own = kernel.code[path.next];
      if (callPathOf(warp, own, path.frame) == meeting) continue;
      blame(warp, path.lanes, lineOf(warp, own, path.frame), "other_barrier");
    }
    if (const Latest* skipped = wentPast(warp, ~warp.live, meeting)) {
      blame(warp, skipped->lanes & ~warp.live, skipped->place(warp).line, "skipped_barrier");
    } else if (const LaneMask left = lanesThatCame[warp.index] & ~warp.live) {
      const std::vector<Latest>& latest = block_->latest[warp.index];
      const auto last = std::ranges::find_if(
          latest, [&](const Latest& work) { return (work.lanes & left) != 0; });
      blame(warp, left, last != latest.end() ? last->place(warp).line : 0, "left_barrier_loop");
    }
    // A full call path may be that of several barriers, deep in different calls.
    if (meeting.back() == 0) lanesThatCame[warp.index] = warp.live;
    block_->latest[warp.index].clear();
  }
}

void ConvergenceCheck::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                                  LaneMask /*participants*/) {
  const Row<LaneMask>& masks = masksOf(warp, instruction);
  LaneMask notFull = 0;
  for (const LaneMask mask : masks) {
    notFull |= ~mask;
  }
  if (notFull == 0 && warp.live == kAllLanes) return;

  const std::uint32_t line = lineOf(warp, instruction, warp.frame);
  if (line != 0 && !warp.block->launch.kernel.lines[line].isStudents) return;
  for (LaneMask left = lanes; left != 0;) {
    const LaneMask mask = masks[firstLane(left)];
    LaneMask alike = 0;
    forEachLane(left, [&](int lane) { alike |= masks[lane] == mask ? LaneMask{1} << lane : 0; });
    left &= ~alike;
    const auto blame = [&](LaneMask guilty, const char* key, LaneMask named) {
      findings_.add({FindingKind::WarpMask, line}, warp, guilty, [&] {
        return about(warp, firstLane(guilty), key,
                     {maskText(mask), std::to_string(firstLane(named))});
      });
    };
    if (const LaneMask outside = alike & ~mask) {
      blame(outside, "not_in_mask", outside);
    } else if (const LaneMask others = mask & lanes & ~alike) {
      blame(alike, "masks_differ", others);
    } else if (const LaneMask absent = mask & ~warp.live) {
      const Latest* skipped = wentPast(warp, absent, callPathOf(warp, instruction, warp.frame));
      if (skipped != nullptr) blame(alike, "skipped_exchange", skipped->lanes & absent);
    }
  }
}

}  // namespace warpbook::simulator
