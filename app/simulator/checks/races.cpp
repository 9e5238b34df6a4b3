#include "simulator/checks/races.hpp"

#include <algorithm>
#include <utility>

#include "simulator/checks/footprint.hpp"
#include "simulator/checks/plain_accesses.hpp"
#include "simulator/instructions/atomic.hpp"
#include "simulator/machine/barriers.hpp"
#include "simulator/machine/collectives.hpp"

namespace warpbook::simulator {

RaceCheck::RaceCheck(const Kernel& kernel, Findings& findings, LazyDataFlow& flow,
                     const Options& options, const RaceCheck* first)
    : kernel_(kernel),
      findings_(findings),
      options_(options),
      signals_(kernel, flow, first != nullptr ? first->signals_.locks() : options.earlier.locks),
      order_(first != nullptr ? Order(first->order_, findings.spread) : Order(findings.spread)) {
  if (first != nullptr) {
    global_ = first->global_;
    hasFenced_ = first->hasFenced_;
    hasFencedDevice_ = first->hasFencedDevice_;
  }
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
  const std::optional<std::uint64_t> partial = partialBarrierOf(block, warps);
  if (partial) {
    noteIdleReads(block);
  } else {
    running_->idleReads.forget(block);
  }
  order_.passBarrier(block, warps, partial);
  signals_.passBarrier();
  // With a count of threads, the program has said itself who takes part.
  if (hasCountOfThreads(block, warps)) {
    running_->earlyReturns.forget(block, order_.now());
  } else {
    running_->earlyReturns.passBarrier(block, order_.now());
  }
}

void RaceCheck::fencing(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  noteIdleReads(*warp.block);
  hasFenced_ = true;
  hasFencedDevice_ |= !instruction.ordersOnlyBlock;
  order_.fence(warp, lanes, instruction.ordersOnlyBlock);
}

// Nothing can have conflicted with it, so it only has to be remembered.
void RaceCheck::noteLate(const Block& block, AccessRecord first, const Access& access) {
  const Warp& warp = block.warps[first.thread() / kLanes];
  const Event event{warp, kernel_.code.front(), access, first, 0, running_->shadow};
  const LaneMask lanes = first.act() == Act::Read
                             ? notePlainAccess(order_, warp, access, first, 0, event.shadow)
                             : access.lanes;
  forEachLane(lanes, [&](int lane) { checkLane(event, lane, first.act()); });
}

// Before the order changes, since it decides which accesses can stand for others.
void RaceCheck::noteIdleReads(const Block& block) {
  running_->idleReads.closeAll(
      [&](AccessRecord read, const Access& late) { noteLate(block, read, late); });
}

// Only __syncwarp orders memory. A shuffle or a vote brings lanes together and promises no more.
// A product cannot start before every lane has its part of the matrices, so it counts too.
void RaceCheck::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                           LaneMask participants) {
  if (instruction.handler != nullptr && !instruction.product) return;
  noteIdleReads(*warp.block);
  while (lanes != 0) {
    const int lane = firstLane(lanes);
    const LaneMask named = instruction.product ? kAllLanes : masksOf(warp, instruction)[lane];
    const LaneMask group = (named & participants) | LaneMask{1} << lane;
    order_.synchronize(warp, group);
    running_->earlyReturns.synchronize(warp, group, order_.now());
    lanes &= ~group;
  }
}

void RaceCheck::arriving(const Warp& warp, LaneMask lanes, std::uint64_t barrier) {
  noteIdleReads(*warp.block);
  order_.arrive(warp, lanes, barrier);
}

void RaceCheck::phaseSeen(const Warp& warp, std::uint64_t barrier) {
  noteIdleReads(*warp.block);
  order_.seePhase(warp, barrier);
}

void RaceCheck::makingChild(const Warp& warp, const ChildWork& child) {
  noteIdleReads(*warp.block);
  births_[child.maker] = {order_.advance(), order_.lastMeeting(warp),
                          order_.lastOfAnyBarrier(warp)};
}

// It may run beside any other such, and tells nobody anything.
bool RaceCheck::isOnlyUpdate(const Instruction& instruction) const {
  return instruction.onlyUpdates && static_cast<Atomic>(instruction.mode) < Atomic::Exchange &&
         !hasFenced_ && earlier_.crowdedWords.empty();
}

// The commonest access of all comes first, in a function that needs hardly any stack.
void RaceCheck::accessing(const Warp& warp, const Instruction& instruction, const Access& access) {
  const bool mayBeIdle = access.space == Space::Shared && access.direction == Direction::Load &&
                         instruction.ordering == Ordering::Plain && !running_->earlyReturns.any() &&
                         earlier_.crowdedWords.empty();
  if (!mayBeIdle ||
      !running_->idleReads.keep(*warp.block, access, recordOf(warp, instruction, Act::Read)))
    noteAccess(warp, instruction, access);
}

inline AccessRecord RaceCheck::recordOf(const Warp& warp, const Instruction& instruction,
                                        Act act) const {
  return AccessRecord::of(order_.now(), warp.index * kLanes, act,
                          lineOf(warp, instruction, warp.frame));
}

[[gnu::noinline]] void RaceCheck::noteAccess(const Warp& warp, const Instruction& instruction,
                                             const Access& access) {
  if (access.space != Space::Global && access.space != Space::Shared) return;
  const Block& block = *warp.block;
  if (access.space == Space::Global && access.array.start == block.launch.gridWorkspace) {
    if (access.direction == Direction::Atomic)
      arriveAtGridBarrier(warp, instruction, firstLane(access.lanes));
    return;
  }
  if (instruction.ordering == Ordering::Release) fencing(warp, instruction, access.lanes);
  Act act = access.direction == Direction::Load ? Act::Read : Act::Write;
  if (act == Act::Write) running_->earlyReturns.store(warp, access.lanes);
  if (isOnlyUpdate(instruction)) act = Act::Update;
  const AccessRecord first = recordOf(warp, instruction, act);
  if (access.space == Space::Global) return accessingGlobal(warp, instruction, access, first);
  const Event event{warp, instruction, access, first, 0, running_->shadow};
  if (running_->earlyReturns.any()) checkEarlyReturns(event);
  const bool isPlain = instruction.ordering == Ordering::Plain;
  if (isPlain && !earlier_.crowdedWords.empty())
    forEachLane(access.lanes, [&](int lane) { checkListedAccesses(event, lane, act); });
  if ((act == Act::Update || (isPlain && act == Act::Read)) &&
      running_->idleReads.keep(block, access, first))
    return;
  running_->idleReads.close(block, access.array, [&](AccessRecord read, const Access& late) {
    noteLate(block, read, late);
  });
  // The lists of signals are for the whole launch.
  if (!isPlain && hasFenced_) warp.block->takeTurn();
  check(event);
}

void RaceCheck::accessingGlobal(const Warp& warp, const Instruction& instruction,
                                const Access& access, AccessRecord first) {
  using Use = GlobalShadow::Use;
  // Registered host memory may start anywhere, and cells must line up with addresses.
  const std::uint64_t base = access.array.start / 16 * 16;
  GlobalShadow& shadow = global_.at(base, base, access.array.bytes + 16, options_.recorded);
  const bool isPlain = instruction.ordering == Ordering::Plain;
  Use use = first.act() == Act::Update && !hasBlockScopes_ ? Use::OnlyUpdated : Use::Recorded;
  if (isPlain) use = first.act() == Act::Read ? Use::OnlyRead : Use::WrittenOnce;
  if (shadow.notesQuickly(access, use, options_.wantsFootprint ? first.line() + 1 : 0)) return;

  signalsGlobally_ |= !isPlain;
  if (!isPlain && hasFenced_) warp.block->takeTurn();
  std::optional<PageLocks> locks;
  if (order_.isSpread()) locks.emplace(shadow.records(), base, access);
  const Event event{warp, instruction, access, first, base, shadow.records()};
  if (running_->earlyReturns.any()) checkEarlyReturns(event);
  if (isPlain && !earlier_.crowdedWords.empty())
    forEachLane(access.lanes, [&](int lane) { checkListedAccesses(event, lane, first.act()); });
  check(event);
}

void RaceCheck::check(const Event& event) {
  if (event.instruction.ordering != Ordering::Plain) return signal(event);
  forEachLane(
      notePlainAccess(order_, event.warp, event.access, event.first, event.base, event.shadow),
      [&](int lane) { checkLane(event, lane, event.first.act()); });
}

// One thread arrives for each block, while the others wait at the block's own barrier.
void RaceCheck::arriveAtGridBarrier(const Warp& warp, const Instruction& instruction, int lane) {
  const Launch& launch = warp.block->launch;
  if (!launch.isCooperative) {
    findings_.add({FindingKind::InvalidLaunch, lineOf(warp, instruction, warp.frame)}, warp,
                  LaneMask{1} << lane,
                  [&] { return about(warp, lane, "grid_sync_not_cooperative"); });
  }
  if (++gridArrivals_ % volume(launch.grid) == 0) order_.passGridBarrier();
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
    if (learns && event.warp.block->share == nullptr)
      order_.acquire(thread, word, event.instruction.acquires || isGuarded);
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
  // On several cores blocks run side by side, and the last to write need not be the last to read.
  // So once two blocks have read a word, its records stay those of two blocks.
  const bool hasOtherBlock =
      order_.isSpread() && (order_.isForeign(first) || order_.isForeign(second));
  if (firstPrecedes && !secondIsBetter) {
    page.need(ofFirst)[cell] = record;
  } else if (hasOtherBlock && !firstPrecedes && !secondPrecedes) {
    if (order_.isForeign(first) && (first.act() == second.act() || record.act() != first.act()))
      page.need(ofSecond)[cell] = record;
  } else if (secondPrecedes || addsVariety) {
    page.need(ofSecond)[cell] = record;
  }
}

void RaceCheck::addOpenQuestions(OpenQuestions& questions) const {
  questions.usedSignals |= questions_.usedSignals;
  questions.crowdedWords.insert(questions_.crowdedWords.begin(), questions_.crowdedWords.end());
  questions.locks.insert(signals_.locks().begin(), signals_.locks().end());
}

std::vector<Touch> RaceCheck::footprint() const {
  std::vector<Touch> touches;
  for (const auto& [base, shadow] : global_.all()) {
    shadow.addFootprint(kernel_, touches);
  }
  return touches;
}

}  // namespace warpbook::simulator
