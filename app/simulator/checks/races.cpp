#include "simulator/checks/races.hpp"

#include <algorithm>
#include <utility>

#include "simulator/checks/footprint.hpp"
#include "simulator/checks/plain_accesses.hpp"
#include "simulator/instructions/atomic.hpp"
#include "simulator/machine/collectives.hpp"

namespace warpbook::simulator {

RaceCheck::RaceCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow,
                     const OpenQuestions& earlier)
    : kernel_(kernel),
      findings_(findings),
      earlier_(earlier),
      signals_(kernel, flow, earlier.locks) {
  for (const Instruction& instruction : kernel.code) {
    if (instruction.ordering == Ordering::Plain) continue;
    hasSwaps_ |= atomicOf(instruction) == Atomic::CompareAndSwap;
    hasBlockScopes_ |= instruction.touchesMemory && instruction.ordersOnlyBlock;
  }
}

void RaceCheck::blockStarted(const Block& block) {
  order_.blockStarted(block);
  signals_.blockStarted(block);
  running_ = &blocks_[&block];
  running_->shadow.resize(block.shared.size() / ShadowPage::kBytes + 1);
  running_->idleReads.forget(block);
  running_->lists = {};
  running_->earlyReturns.forget(block, order_.now());
}

void RaceCheck::blockResumed(const Block& block) {
  order_.blockResumed(block);
  signals_.blockResumed(block);
  running_ = &blocks_[&block];
}

void RaceCheck::barrierReleased(const Block& block, std::uint32_t warps) {
  const auto takesPart = [&](const Warp& warp) {
    return warp.live == 0 || hasLane(warps, static_cast<int>(warp.index));
  };
  const bool isWhole = std::ranges::all_of(block.warps, takesPart);
  if (isWhole) {
    running_->idleReads.forget(block);
  } else {
    noteIdleReads(block);
  }
  order_.passBarrier(warps);
  signals_.passBarrier();
  // With a count of threads, the program has said itself who takes part.
  const Warp& first = block.warps[firstLane(warps)];
  const Path& path = first.paths.front();
  if (first.bits(kernel_.code[path.next].sources[1], firstLane(path.lanes)) == 0) {
    running_->earlyReturns.passBarrier(block, order_.now());
  } else {
    running_->earlyReturns.forget(block, order_.now());
  }
}

void RaceCheck::fencing(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  noteIdleReads(*warp.block);
  hasFenced_ = true;
  hasFencedDevice_ |= !instruction.ordersOnlyBlock;
  order_.fence(warp, lanes, instruction.ordersOnlyBlock);
}

// Nothing can have conflicted with it, so it only has to be remembered.
void RaceCheck::noteLate(const Block& block, const IdleReads::Read& read) {
  Access access{.space = Space::Shared, .lanes = read.lanes, .bytes = read.bytes};
  std::ranges::copy(read.addresses, access.addresses.begin());
  const Warp& warp = block.warps[read.first.thread() / kLanes];
  const Event event{warp, kernel_.code.front(), access, read.first, 0, running_->shadow};
  forEachLane(notePlainAccess(order_, warp, access, read.first, 0, event.shadow),
              [&](int lane) { checkLane(event, lane, Act::Read); });
}

// Before the order changes, since it decides which accesses can stand for others.
void RaceCheck::noteIdleReads(const Block& block) {
  running_->idleReads.closeAll([&](const IdleReads::Read& read) { noteLate(block, read); });
}

// Only __syncwarp orders memory. A shuffle or a vote brings lanes together and promises no more.
void RaceCheck::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                           LaneMask participants) {
  if (instruction.handler != nullptr) return;
  noteIdleReads(*warp.block);
  while (lanes != 0) {
    const int lane = firstLane(lanes);
    const LaneMask group = (masksOf(warp, instruction)[lane] & participants) | LaneMask{1} << lane;
    order_.synchronize(warp, group);
    running_->earlyReturns.synchronize(warp, group, order_.now());
    lanes &= ~group;
  }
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
  const Act act = access.direction == Direction::Load ? Act::Read : Act::Write;
  const AccessRecord first = AccessRecord::of(order_.now(), warp.index * kLanes, act,
                                              lineOf(warp, instruction, warp.frame));
  const Event event{warp, instruction, access, first, base, shadow};
  if (act == Act::Write) running_->earlyReturns.store(warp, access.lanes);
  if (running_->earlyReturns.any()) checkEarlyReturns(event);
  const bool isPlain = instruction.ordering == Ordering::Plain;
  if (isPlain && !earlier_.crowdedWords.empty())
    forEachLane(access.lanes, [&](int lane) { checkListedAccesses(event, lane, act); });
  if (isShared) {
    const Block& block = *warp.block;
    if (isPlain && act == Act::Read && running_->idleReads.keep(block, access, first)) return;
    running_->idleReads.close(block, array,
                              [&](const IdleReads::Read& read) { noteLate(block, read); });
  }
  if (!isPlain) return signal(event);
  forEachLane(notePlainAccess(order_, warp, access, first, base, shadow),
              [&](int lane) { checkLane(event, lane, act); });
}

// Each access is looked at before it acquires anything, since it must not be what orders itself.
void RaceCheck::signal(const Event& event) {
  const Access& access = event.access;
  const bool learns = signals_.learnsFrom(event.warp, event.instruction, access);
  forEachLane(access.lanes, [&](int lane) {
    const std::uint32_t thread = event.warp.index * kLanes + lane;
    const Act act = signals_.actOf(event.warp, event.instruction, access, lane, learns,
                                   order_.hasFenced(thread));
    if (hasBlockScopes_ && access.space != Space::Shared) checkScope(event, lane, act);
    if (!earlier_.crowdedWords.empty()) checkListedAccesses(event, lane, act);
    checkLane(event, lane, act);
    // What a lock guards is no signal of its own, so it needs no second fence.
    const std::uint64_t word = access.addresses[lane];
    const bool isGuarded = signals_.holdsLock(thread) && !signals_.locks().contains(word);
    if (learns) order_.acquire(thread, word, event.instruction.acquires || isGuarded);
    if (writes(act)) order_.release(thread, word);
  });
  questions_.usedSignals |= learns && hasFenced_ && !isInLibrary(event.first);
}

void RaceCheck::checkEarlyReturns(const Event& event) {
  forEachLane(event.access.lanes, [&](int lane) {
    const std::uint64_t word = event.access.addresses[lane];
    const ShadowPage& page = event.shadow[(word - event.base) >> ShadowPage::kBits];
    const std::uint64_t last = page.cellAt(word - event.base + event.access.bytes - 1);
    for (std::uint64_t cell = page.cellAt(word - event.base); cell <= last; ++cell) {
      for (const Plane plane : {Plane::Writes, Plane::FirstSignal, Plane::SecondSignal}) {
        const AccessRecord earlier = page.at(plane, cell);
        if (earlier.moment == 0 || order_.blockOf(earlier) != event.warp.block->placement.number ||
            (plane != Plane::Writes && event.instruction.ordering != Ordering::Plain))
          continue;
        if (running_->earlyReturns.isUnpublished(earlier) &&
            !order_.wasSignalled(earlier, event.first.thread() + lane, word))
          reportEarlyReturn(event, lane, earlier);
      }
    }
  });
}

void RaceCheck::checkListedAccesses(const Event& event, int lane, Act act) {
  const AccessRecord own = event.recordOf(lane, act);
  const std::uint64_t word = event.access.addresses[lane];
  AccessLists& lists = event.access.space == Space::Shared ? running_->lists : globalLists_;
  lists.add(earlier_.crowdedWords, word, event.access.bytes, own, [&](AccessRecord earlier) {
    if (!order_.precedes(earlier, own.thread(), word)) report(event, lane, own, earlier);
  });
}

AccessRecord RaceCheck::Event::recordOf(int lane, Act act) const {
  AccessRecord record = AccessRecord::of(first.moment, first.thread() + lane, act, first.line());
  if (isSignal(act) && instruction.ordersOnlyBlock) record.details |= AccessRecord::kBlockScope;
  return record;
}

void RaceCheck::checkScope(const Event& event, int lane, Act act) {
  const AccessRecord own = event.recordOf(lane, act);
  const std::uint64_t word = event.access.addresses[lane];
  const ShadowPage& page = event.shadow[(word - event.base) >> ShadowPage::kBits];
  for (const Plane plane : {Plane::FirstSignal, Plane::SecondSignal}) {
    const AccessRecord earlier = page.at(plane, page.cellAt(word - event.base));
    if ((own.hasBlockScope() || earlier.hasBlockScope()) &&
        (writes(act) || writes(earlier.act())) && !conflict(earlier.act(), act) &&
        !order_.precedes(earlier, own.thread(), word) &&
        order_.blockOf(earlier) != event.warp.block->placement.number) {
      report(event, lane, own, earlier);
    }
  }
}

void RaceCheck::checkLane(const Event& event, int lane, Act act) {
  const AccessRecord own = event.recordOf(lane, act);
  const std::uint32_t thread = own.thread();
  const std::uint64_t word = event.access.addresses[lane];
  const std::uint64_t offset = word - event.base;
  const std::uint32_t bytes = event.access.bytes;
  for (std::uint64_t at = offset; at < offset + bytes;) {
    ShadowPage& page = event.shadow[at >> ShadowPage::kBits];
    page.refine(std::countr_zero(offset | bytes));
    const std::uint64_t cell = page.cellAt(at);
    const std::uint64_t start = std::exchange(at, at + (std::uint64_t{1} << page.grain()));

    std::optional<AccessRecord> sameValueWrite;
    for (const Plane plane : ShadowPage::kAllPlanes) {
      const AccessRecord earlier = page.at(plane, cell);
      if (earlier.moment == 0 || !conflict(earlier.act(), act)) continue;
      if (!order_.precedesDirectly(earlier, thread, word)) {
        if (!order_.wasSignalled(earlier, thread, word)) {
          if (report(event, lane, own, earlier) && plane == Plane::Writes) sameValueWrite = earlier;
          continue;
        }
        checkAcquiringFence(event, lane, own, earlier);
      }
      const bool isSecond = plane == Plane::Second || plane == Plane::SecondSignal;
      if (isSecond && order_.isPartial() && !isInLibrary(own)) {
        constexpr std::uint64_t kWord = AccessLists::kWordBytes;
        questions_.crowdedWords.insert((event.base + start) / kWord * kWord);
      }
    }
    if (!isStore(act)) {
      remember(page, cell, own, thread, word);
      continue;
    }
    page.need(Plane::Writes)[cell] = own;
    // If this thread goes on to read the value, that is a race with the other writer.
    if (sameValueWrite) remember(page, cell, *sameValueWrite, thread, word);
  }
}

void RaceCheck::remember(ShadowPage& page, std::uint64_t cell, AccessRecord record,
                         std::uint32_t thread, std::uint64_t word) {
  const Plane ofFirst = isSignal(record.act()) ? Plane::FirstSignal : Plane::First;
  const Plane ofSecond = isSignal(record.act()) ? Plane::SecondSignal : Plane::Second;
  const AccessRecord first = page.at(ofFirst, cell);
  const AccessRecord second = page.at(ofSecond, cell);
  const bool firstPrecedes = order_.precedes(first, thread, word);
  const bool secondPrecedes = order_.precedes(second, thread, word);
  // An access stands for an earlier one of its own kind. One of another kind stays if it fits.
  const auto standsFor = [&](AccessRecord earlier) {
    return earlier.moment == 0 || earlier.act() == record.act();
  };
  const bool secondIsBetter =
      secondPrecedes && !standsFor(first) && (standsFor(second) || second.moment < first.moment);
  const bool addsVariety = first.act() == second.act() &&
                           (first.act() != record.act() || isFurther(record, first, second));
  if (firstPrecedes && !secondIsBetter) {
    page.need(ofFirst)[cell] = record;
  } else if (secondPrecedes || addsVariety) {
    page.need(ofSecond)[cell] = record;
  }
}

RaceCheck::OpenQuestions RaceCheck::openQuestions() const {
  OpenQuestions questions = questions_;
  questions.locks = signals_.locks();
  return questions;
}

std::vector<Touch> RaceCheck::footprint() const {
  std::vector<Touch> touches;
  for (const auto& [base, shadow] : global_) {
    addFootprint(kernel_, base, shadow, touches);
  }
  return touches;
}

}  // namespace warpbook::simulator
