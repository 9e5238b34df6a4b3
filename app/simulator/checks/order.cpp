#include "simulator/checks/order.hpp"

#include <algorithm>

namespace warpbook::simulator {
namespace {

// A thread that has synchronized through more words than this is taken to have seen every release
// so far. That can hide a race but not invent one, and keeps a chain of flags from costing n * n.
constexpr std::size_t kMostLogsKnown = 16;

// A release covers up to three parties: one thread, its warp, and its whole block.
constexpr std::uint32_t kFirstWarpParty = 1024;
constexpr std::uint32_t kBlockParty = kFirstWarpParty + kLanes;

constexpr int kMomentBitsOfACore = 32 - std::countr_zero(kMostCores);

std::uint64_t keyOf(std::uint64_t block, std::uint32_t party) { return block << 11 | party; }

bool isShared(std::uint64_t word) { return word < sharedAddress(1); }

template <class Bounds>
void raise(Bounds& bounds, const Bounds& others) {
  for (std::size_t index = 0; index < bounds.size(); ++index) {
    bounds[index] = std::max(bounds[index], others[index]);
  }
}

}  // namespace

Order::Order(const Spread& spread)
    : spread_(spread), common_(std::make_shared<Common>()), core_(common_->cores.emplace_back()) {}

Order::Order(const Order& first, const Spread& spread)
    : spread_(spread),
      common_(first.common_),
      core_(common_->cores.emplace_back()),
      now_(static_cast<Moment>(common_->cores.size() - 1) << kMomentBitsOfACore) {
  if (first.now_ >> kMomentBitsOfACore != 0) throw StartOver{};
}

Moment Order::advance() {
  if (++now_ % (1U << kMomentBitsOfACore) == 0 && isSpread()) throw StartOver{};
  return now_;
}

void Order::blockStarted(const Block& block) {
  blockResumed(block);
  block_->number = block.placement.number;
  block_->start = now_;
  block_->warps.assign(block.warps.size(), {.barrier = now_, .anyBarrier = now_});
  block_->threads.clear();
  block_->fenced = block_->unfenced = {};
  block_->knowledge.clear();
  block_->logs.clear();
  block_->barriers.clear();
}

void Order::blockResumed(const Block& block) {
  block_ = &blocks_[&block];
  turnStart_ = advance();
  const std::scoped_lock lock(core_.mutex);
  core_.turns.push_back({turnStart_, block.placement.number});
}

Order::ThreadState& Order::stateOf(std::uint32_t thread) {
  block_->threads.resize(block_->warps.size() * kLanes);
  return block_->threads[thread];
}

void Order::learn(Knowledge& knowledge, const Knowledge& more) const {
  for (const auto& [log, length] : more) {
    knowledge[log] = std::max(knowledge[log], length);
  }
  if (knowledge.size() > kMostLogsKnown) knowledge = {{0, logs_.front().length}};
}

// A barrier of only some warps orders the accesses of those alone. A signal or a child launch that
// follows it is taken to cover the whole block's.
void Order::passBarrier(const Block& block, std::uint32_t warps,
                        std::optional<std::uint64_t> partial) {
  if (partial) {
    forEachLane(warps, [&](int warp) { arrive(block.warps[warp], kAllLanes, *partial); });
    completePhase(block, *partial);
    forEachLane(warps, [&](int warp) { seePhase(block.warps[warp], *partial); });
  }
  advance();
  forEachLane(warps, [&](int warp) {
    block_->warps[warp].anyBarrier = now_;
    if (!partial) block_->warps[warp].barrier = now_;
  });
  for (ThreadState& thread : block_->threads) {
    raise(block_->fenced, thread.fenced.own);
    learn(block_->knowledge, thread.knowledge);
    thread.knowledge.clear();
  }
  for (const Scope scope : {OwnBlock, Device}) {
    Moment& unfenced = block_->unfenced[scope];
    if (block_->fenced[scope] > unfenced) unfenced = 0;
    for (const ThreadState& thread : block_->threads) {
      if (thread.signalled != 0 && thread.fenced.own[scope] <= thread.signalled) unfenced = now_;
    }
  }
  for (ThreadState& thread : block_->threads) {
    thread.signalled = 0;
  }
}

void Order::synchronize(const Warp& warp, LaneMask lanes) {
  WarpState& state = block_->warps[warp.index];
  state.synchronized = advance();
  if ((warp.live & ~lanes) == 0) {
    state.wholly = now_;
  } else {
    isPartial_ = true;
    state.lanes.resize(kLanes);
    Row<Moment> known{};
    forEachLane(lanes, [&](int lane) { raise(known, state.lanes[lane]); });
    forEachLane(lanes, [&](int lane) { known[lane] = now_; });
    forEachLane(lanes, [&](int lane) { state.lanes[lane] = known; });
  }
  if (block_->threads.empty()) return;

  ThreadState* const threads = &stateOf(warp.index * kLanes);
  ThreadState joined;
  forEachLane(lanes, [&](int lane) {
    raise(joined.fenced.warp, threads[lane].fenced.own);
    raise(joined.fenced.block, threads[lane].fenced.block);
    learn(joined.knowledge, threads[lane].knowledge);
  });
  forEachLane(lanes, [&](int lane) {
    raise(threads[lane].fenced.warp, joined.fenced.warp);
    threads[lane].fenced.block = joined.fenced.block;
    threads[lane].knowledge = joined.knowledge;
  });
}

void Order::arrive(const Warp& warp, LaneMask lanes, std::uint64_t barrier) {
  const WarpState& state = block_->warps[warp.index];
  std::vector<Moment>& open = block_->barriers[barrier].open;
  open.resize(block_->warps.size() * kLanes);
  if (!state.phases.empty()) raise(open, state.phases);
  advance();
  for (int lane = 0; lane < kLanes; ++lane) {
    Moment& covered = open[warp.index * kLanes + lane];
    covered = std::max(covered, hasLane(lanes, lane) ? now_ : state.wholly);
    if (!state.lanes.empty()) covered = std::max(covered, state.lanes[firstLane(lanes)][lane]);
  }
}

void Order::completePhase(const Block& block, std::uint64_t barrier) {
  Phases& phases = block_->barriers[barrier];
  phases.completed = phases.open;
  for (const Warp& warp : block.warps) {
    forEachLane(warp.live, [&](int lane) {
      isPartial_ |= phases.open.empty() || phases.open[warp.index * kLanes + lane] == 0;
    });
  }
}

void Order::seePhase(const Warp& warp, std::uint64_t barrier) {
  const std::vector<Moment>& completed = block_->barriers[barrier].completed;
  if (completed.empty()) return;
  std::vector<Moment>& seen = block_->warps[warp.index].phases;
  seen.resize(completed.size());
  raise(seen, completed);
}

void Order::fence(const Warp& warp, LaneMask lanes, bool onlyBlock) {
  const WarpState& state = block_->warps[warp.index];
  const auto upTo = [&](Moment moment) { return Bounds{moment, onlyBlock ? 0 : moment}; };
  advance();
  forEachLane(lanes, [&](int lane) {
    Fenced& fenced = stateOf(warp.index * kLanes + lane).fenced;
    raise(fenced.own, upTo(now_));
    raise(fenced.warp, upTo(state.synchronized));
    raise(fenced.block, upTo(state.anyBarrier));
  });
}

bool Order::hasFenced(std::uint32_t thread) const {
  if (block_->threads.empty()) return false;
  const Fenced& fenced = block_->threads[thread].fenced;
  return (fenced.own[OwnBlock] | fenced.warp[OwnBlock] | block_->fenced[OwnBlock]) != 0;
}

void Order::append(Log& log, std::uint32_t thread, const Fenced& fenced) {
  const auto note = [&](std::uint32_t party, Bounds bounds) {
    if (bounds[OwnBlock] <= block_->start) return;
    std::vector<Log::Entry>& entries = log.entries[keyOf(block_->number, party)];
    if (!entries.empty()) raise(bounds, entries.back().bounds);
    if (entries.empty() || bounds != entries.back().bounds) entries.push_back({log.length, bounds});
  };
  Bounds ofBlock = fenced.block;
  raise(ofBlock, block_->fenced);
  note(thread, fenced.own);
  note(kFirstWarpParty + thread / kLanes, fenced.warp);
  note(kBlockParty, ofBlock);
  ++log.length;
}

std::uint32_t Order::logOf(std::uint64_t word) const {
  const auto& logs = isShared(word) ? block_->logs : common_->globalLogs;
  const auto found = logs.find(word);
  return found != logs.end() ? found->second : 0;
}

void Order::release(std::uint32_t thread, std::uint64_t word) {
  if (!hasFenced(thread)) return;
  std::uint32_t& index = (isShared(word) ? block_->logs : common_->globalLogs)[word];
  if (index == 0) {
    index = static_cast<std::uint32_t>(logs_.size());
    logs_.emplace_back();
  }
  const ThreadState& state = stateOf(thread);
  append(logs_.front(), thread, state.fenced);
  append(logs_[index], thread, state.fenced);
  learn(logs_[index].inherited, state.knowledge);
  learn(logs_[index].inherited, block_->knowledge);
}

// It counts even with no fence after it, since the customary patterns leave that out.
void Order::acquire(std::uint32_t thread, std::uint64_t word, bool isFenced) {
  const std::uint32_t index = logs_.size() > 1 ? logOf(word) : 0;
  if (index == 0) return;
  isPartial_ = true;
  if (!isFenced) stateOf(thread).signalled = now_;
  Knowledge& knowledge = stateOf(thread).knowledge;
  knowledge[index] = logs_[index].length;
  learn(knowledge, logs_[index].inherited);
}

bool Order::knowsMore(const Warp& warp) const {
  const WarpState& state = block_->warps[warp.index];
  return state.synchronized > state.barrier || !block_->threads.empty() || !state.phases.empty() ||
         block_->start != turnStart();
}

std::uint64_t Order::blockOf(AccessRecord record) const {
  if (record.moment - turnStart_ <= now_ - turnStart_) return block_->number;
  Core& core = common_->cores[isSpread() ? record.moment >> kMomentBitsOfACore : 0];
  const std::scoped_lock lock(core.mutex);
  return std::prev(std::ranges::upper_bound(core.turns, record.moment, {}, &Turn::start))->block;
}

bool Order::covers(const Knowledge& knowledge, AccessRecord record, std::uint64_t block,
                   std::uint64_t word) const {
  if (knowledge.empty()) return false;
  const Scope scope = block == block_->number ? OwnBlock : Device;
  // The atomics on a counter come before what its last reader does, such as resetting it.
  const bool isOnCounter = isSignal(record.act()) && logOf(word) != 0;
  const auto isTooEarly = [&](const Log::Entry& entry) {
    return entry.bounds[scope] <= record.moment;
  };
  for (const auto& [index, length] : knowledge) {
    if (isOnCounter && (index == 0 || index == logOf(word))) return true;
    for (const std::uint32_t party :
         {kBlockParty, record.thread(), kFirstWarpParty + record.thread() / kLanes}) {
      const auto found = logs_[index].entries.find(keyOf(block, party));
      if (found == logs_[index].entries.end()) continue;
      const auto first = std::ranges::partition_point(found->second, isTooEarly);
      if (first != found->second.end() && first->position < length) return true;
    }
  }
  return false;
}

bool Order::precedesDirectly(AccessRecord record, std::uint32_t thread, std::uint64_t word) const {
  if (record.moment < gridBarrier_) return true;
  if (isForeign(record)) return isShared(word);
  if (blockOf(record) != block_->number) return false;
  const WarpState& warp = block_->warps[thread / kLanes];
  if (record.thread() == thread || record.moment < warp.barrier) return true;
  if (!warp.phases.empty() && record.moment < warp.phases[record.thread()]) return true;
  const Moment met = warp.lanes.empty() ? 0 : warp.lanes[thread % kLanes][record.thread() % kLanes];
  return record.thread() / kLanes == thread / kLanes && record.moment < std::max(warp.wholly, met);
}

bool Order::wasSignalled(AccessRecord record, std::uint32_t thread, std::uint64_t word) const {
  if (block_->threads.empty()) return false;
  const std::uint64_t block = blockOf(record);
  return covers(block_->threads[thread].knowledge, record, block, word) ||
         covers(block_->knowledge, record, block, word);
}

bool Order::lacksFenceAfterSignal(AccessRecord record, std::uint32_t thread) const {
  if (block_->threads.empty()) return false;
  const Scope scope = blockOf(record) == block_->number ? OwnBlock : Device;
  const ThreadState& state = block_->threads[thread];
  const Moment signalled = std::max(state.signalled, block_->unfenced[scope]);
  return signalled != 0 && state.fenced.own[scope] <= signalled;
}

}  // namespace warpbook::simulator
