#include "simulator/checks/races.hpp"

#include <algorithm>

#include "simulator/checks/footprint.hpp"
#include "simulator/checks/plain_visits.hpp"
#include "simulator/machine/gathering.hpp"

namespace warpbook::simulator {

RaceCheck::RaceCheck(const Kernel& kernel, Findings& findings)
    : kernel_(kernel), findings_(findings), swaps_(kernel.origins.size()) {
  for (const Instruction& instruction : kernel.code) {
    if (instruction.ordering == Ordering::Plain) continue;
    const std::string& spelling = kernel.origins[instruction.origin].spelling;
    swaps_[instruction.origin] = spelling.find(".cas") != spelling.npos;
    hasSwaps_ |= swaps_[instruction.origin];
    hasBlockScopes_ |= instruction.touchesMemory && instruction.ordersOnlyBlock;
  }
}

void RaceCheck::blockStarted(const Block& block) {
  order_.blockStarted(block);
  running_ = &shared_[&block];
  running_->shadow.resize(block.shared.size() / ShadowPage::kBytes + 1);
  running_->idleReads.forget(block);
}

void RaceCheck::blockResumed(const Block& block) {
  order_.blockResumed(block);
  running_ = &shared_[&block];
}

void RaceCheck::barrierReleased(const Block& block, std::uint32_t warps) {
  const auto takesPart = [&](const Warp& warp) {
    return warp.live == 0 || hasLane(warps, static_cast<int>(warp.index));
  };
  if (std::ranges::all_of(block.warps, takesPart)) {
    running_->idleReads.forget(block);
  } else {
    noteIdleReads(block);
  }
  order_.passBarrier(warps);
}

void RaceCheck::fencing(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  noteIdleReads(*warp.block);
  order_.fence(warp, lanes, instruction.ordersOnlyBlock);
}

// Nothing can have conflicted with it, so it only has to be remembered.
void RaceCheck::noteLate(const Block& block, const IdleReads::Read& read) {
  Access access{.space = Space::Shared, .lanes = read.lanes, .bytes = read.bytes};
  std::ranges::copy(read.addresses, access.addresses.begin());
  const Warp& warp = block.warps[read.first.thread() / kLanes];
  const Event event{warp, kernel_.code.front(), access, read.first, 0, running_->shadow};
  forEachLane(visitPlainly(order_, warp, access, read.first, 0, event.shadow),
              [&](int lane) { visit(event, lane, Act::Read); });
}

// Before the order changes, since it decides which visits can stand for others.
void RaceCheck::noteIdleReads(const Block& block) {
  running_->idleReads.closeAll([&](const IdleReads::Read& read) { noteLate(block, read); });
}

// Only __syncwarp orders memory. A shuffle or a vote brings lanes together and promises no more.
void RaceCheck::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                           LaneMask gathered) {
  if (instruction.handler != nullptr) return;
  noteIdleReads(*warp.block);
  while (lanes != 0) {
    const int lane = firstLane(lanes);
    const LaneMask group = (masksOf(warp, instruction)[lane] & gathered) | LaneMask{1} << lane;
    order_.synchronize(warp, group);
    lanes &= ~group;
  }
}

Act RaceCheck::actOf(const Instruction& instruction, Direction direction) const {
  const Ordering ordering = instruction.ordering;
  if (direction == Direction::Load) return ordering == Ordering::Plain ? Act::Read : Act::Poll;
  if (ordering == Ordering::Plain || ordering == Ordering::Volatile) return Act::Write;
  return swaps_[instruction.origin] ? Act::Swap : Act::Atomic;
}

void RaceCheck::accessing(const Warp& warp, const Instruction& instruction, const Access& access) {
  if (access.space != Space::Global && access.space != Space::Shared) return;
  const Array& array = access.array;
  const bool isShared = access.space == Space::Shared;
  // Registered host memory may start anywhere, and cells must line up with addresses.
  const std::uint64_t base = isShared ? 0 : array.start / 16 * 16;
  Shadow& shadow = isShared ? running_->shadow : global_[base];
  if (!isShared)
    shadow.resize(std::max(shadow.size(), (array.bytes + 16) / ShadowPage::kBytes + 1));
  if (instruction.ordering == Ordering::Release) fencing(warp, instruction, access.lanes);
  const Act act = actOf(instruction, access.direction);
  const Visit first =
      Visit::of(order_.now(), warp.index * kLanes, act, lineOf(warp, instruction, warp.frame));
  if (isShared) {
    const Block& block = *warp.block;
    if (act == Act::Read && running_->idleReads.keep(block, access, first)) return;
    running_->idleReads.close(block, array,
                              [&](const IdleReads::Read& read) { noteLate(block, read); });
  }
  const Event event{warp, instruction, access, first, base, shadow};
  if (instruction.ordering == Ordering::Plain) {
    return forEachLane(visitPlainly(order_, warp, access, first, base, shadow),
                       [&](int lane) { visit(event, lane, act); });
  }
  forEachLane(access.lanes, [&](int lane) {
    const std::uint32_t thread = warp.index * kLanes + lane;
    // A volatile store after a fence is the customary way to raise a flag.
    const Act own = act == Act::Write && order_.hasFenced(thread) ? Act::Atomic : act;
    if (hasBlockScopes_ && !isShared) checkScope(event, lane, own);
    if (access.direction != Direction::Store) order_.acquire(thread, access.addresses[lane]);
    visit(event, lane, own);
    if (own == Act::Atomic || own == Act::Swap) order_.release(thread, access.addresses[lane]);
  });
}

Visit RaceCheck::Event::visitOf(int lane, Act act) const {
  Visit visit = Visit::of(first.moment, first.thread() + lane, act, first.line());
  if (isSignal(act) && instruction.ordersOnlyBlock) visit.details |= Visit::kBlockScope;
  return visit;
}

// Before the access acquires anything, since it must not be what orders itself.
void RaceCheck::checkScope(const Event& event, int lane, Act act) {
  const Visit own = event.visitOf(lane, act);
  const std::uint64_t word = event.access.addresses[lane];
  const ShadowPage& page = event.shadow[(word - event.base) >> ShadowPage::kBits];
  for (const Plane plane : {Plane::FirstSignal, Plane::SecondSignal}) {
    const Visit earlier = page.at(plane, page.cellAt(word - event.base));
    if ((own.hasBlockScope() || earlier.hasBlockScope()) &&
        (writes(act) || writes(earlier.act())) && !conflict(earlier.act(), act) &&
        !order_.precedes(earlier, own.thread(), word) &&
        order_.blockOf(earlier) != event.warp.block->placement.number) {
      report(event, lane, own, earlier);
    }
  }
}

void RaceCheck::visit(const Event& event, int lane, Act act) {
  const Visit own = event.visitOf(lane, act);
  const std::uint32_t thread = own.thread();
  const std::uint64_t word = event.access.addresses[lane];
  const std::uint64_t offset = word - event.base;
  const std::uint32_t bytes = event.access.bytes;
  for (std::uint64_t at = offset; at < offset + bytes;) {
    ShadowPage& page = event.shadow[at >> ShadowPage::kBits];
    page.refine(std::countr_zero(offset | bytes));
    const std::uint64_t cell = page.cellAt(at);
    at += std::uint64_t{1} << page.grain();

    std::optional<Visit> twin;
    for (const Plane plane : ShadowPage::kAllPlanes) {
      const Visit earlier = page.at(plane, cell);
      if (!conflict(earlier.act(), act) || order_.precedes(earlier, thread, word)) continue;
      if (report(event, lane, own, earlier) && plane == Plane::Writes) twin = earlier;
    }
    if (act != Act::Write) {
      remember(page, cell, own, thread, word);
      continue;
    }
    page.need(Plane::Writes)[cell] = own;
    // If this thread goes on to read the value, that is a race with the other writer.
    if (twin) remember(page, cell, *twin, thread, word);
  }
}

void RaceCheck::remember(ShadowPage& page, std::uint64_t cell, Visit visit, std::uint32_t thread,
                         std::uint64_t word) {
  const Plane ofFirst = isSignal(visit.act()) ? Plane::FirstSignal : Plane::First;
  const Plane ofSecond = isSignal(visit.act()) ? Plane::SecondSignal : Plane::Second;
  const Visit first = page.at(ofFirst, cell);
  const Visit second = page.at(ofSecond, cell);
  const bool firstPrecedes = order_.precedes(first, thread, word);
  const bool secondPrecedes = order_.precedes(second, thread, word);
  // A visit stands for an earlier one of its own kind. One of another kind stays if there is room.
  const auto standsFor = [&](Visit earlier) {
    return earlier.moment == 0 || earlier.act() == visit.act();
  };
  const bool secondIsBetter =
      secondPrecedes && !standsFor(first) && (standsFor(second) || second.moment < first.moment);
  const bool addsVariety = first.act() == second.act() &&
                           (first.act() != visit.act() || isFurther(visit, first, second));
  if (firstPrecedes && !secondIsBetter) {
    page.need(ofFirst)[cell] = visit;
  } else if (secondPrecedes || addsVariety) {
    page.need(ofSecond)[cell] = visit;
  }
}

std::vector<Touch> RaceCheck::footprint() const {
  std::vector<Touch> touches;
  for (const auto& [base, shadow] : global_) {
    addFootprint(kernel_, base, shadow, touches);
  }
  return touches;
}

}  // namespace warpbook::simulator
