#include "simulator/timing/watched_block.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/machine/loop_watching.hpp"
#include "simulator/machine/signalling.hpp"
#include "simulator/timing/fitted.hpp"
#include "simulator/timing/overlap.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint32_t kSeveral = UINT32_MAX;

int laneCount(LaneMask lanes) { return lanes == kAllLanes ? kLanes : std::popcount(lanes); }

}  // namespace

WatchedBlock::WatchedBlock(const Launch& launch, const MachineCode& code,
                           std::uint32_t residentBlocks, ClockKeeper* clock)
    : launch_(launch),
      code_(code),
      residentBlocks_(residentBlocks),
      mostLoadsInFlight_(launch.assembled && launch.assembled->spillLoadBytes > 0
                             ? fitted::kLoadsInFlightBesideSpills
                             : kMostLoadsInFlight),
      clock_(clock),
      warps_(roundUp(volume(launch.block), kLanes) / kLanes),
      requests_(launch, code, residentBlocks) {
  values_.resize(warps_.size() * code.registers);
  record_.instructions.resize(code.costs.size());
  for (std::size_t warp = 0; warp < warps_.size(); ++warp) {
    WarpState& state = warps_[warp];
    state.values = values_.data() + warp * code.registers;
    state.now = state.floor = Times{} + fitted::kBlockStart;
  }
}

void WatchedBlock::delay(const WarpState& state, std::uint32_t index, Times cycles) {
  Times& sum = record_.instructions[index].delay;
  sum = sum + cycles * state.weight;
}

void WatchedBlock::issue(WarpState& state, std::uint32_t index, Value operands, double interval) {
  state.start = later(state.floor, operands.ready);
  const Times due = state.now + interval;
  state.now = later(due, state.start);
  delay(state, index, Times{} + interval);
  delay(state, operands.cause, state.now - due);
}

void WatchedBlock::closeRegion(WarpState& state, std::uint32_t index, double latency) {
  state.floor = state.now = state.now + latency;
  delay(state, index, Times{} + latency);
  state.stores = {};
  state.linesInFlight = 0;
  state.l1Clock.burstStart = state.l1Clock.now;
}

void WatchedBlock::branch(WarpState& state, std::uint32_t index, Value operands, LaneMask active,
                          LaneMask taken) {
  const MachineCode::Cost& cost = code_.costs[index];
  if (cost.role == MachineCode::Role::UnrolledBranch && taken == active &&
      ++state.unrolledJumps % kUnrollFactor != 0)
    return;
  if (taken != active) state.unrolledJumps = 0;
  if (cost.sources.count > 0) operands.ready = operands.ready + fitted::kBranchDecision;
  issue(state, index, operands, cost.interval);
  const double jumping = taken != 0 ? launch_.time.latency.branch : 0;
  closeRegion(state, index, jumping + (taken != 0 && taken != active ? fitted::kDivergence : 0));
}

void WatchedBlock::skip(WarpState& state, std::uint32_t index) {
  const Demands& demands = code_.costs[index].skipped;
  record_.instructions[index].skips += state.weight;
  state.demands.add(demands);
  const double issuing = demands.of(Resource::Issue) / launch_.time.interval.issue;
  state.now = state.now + issuing;
  delay(state, index, Times{} + issuing);
}

void WatchedBlock::startAccess(WarpState& state, std::uint32_t index, Value operands) {
  const MachineCode::Cost& cost = code_.costs[index];
  const Instruction& instruction = launch_.kernel.code[index];
  if (instruction.ordering == Ordering::Release && !instruction.ordersOnlyBlock)
    closeRegion(state, index, launch_.time.latency.fence);
  Stores& stores = state.stores[instruction.space == Space::Shared ? 0 : 1];
  const std::uint32_t base = instruction.sources[0].offset;
  const bool loads = instruction.resultCount > 0;
  const bool isOrdered = instruction.ordering != Ordering::Plain;
  if (loads && !cost.isReadOnly && (stores.base != base || isOrdered)) {
    operands.ready = later(operands.ready, stores.last);
    // It cannot set out together with the loads before that store.
    if (instruction.space != Space::Shared && stores.base != 0)
      state.l1Clock.burstStart = state.l1Clock.now;
  }
  if (loads) {
    const std::uint32_t oldest = state.loadCount - std::min(cost.loadsInFlight, mostLoadsInFlight_);
    operands.ready = later(operands.ready, state.loads[oldest % kMostLoadsInFlight]);
  }
  issue(state, index, operands, 0);
  if ((loads && !isOrdered) || cost.isAsynchronous) return;
  stores = {later(stores.last, state.start),
            stores.base == 0 || stores.base == base ? base : kSeveral};
}

void WatchedBlock::executing(const Warp& warp, const Instruction& instruction, LaneMask active,
                             LaneMask enabled) {
  using Role = MachineCode::Role;
  if (copy_) serveGatheredCopy();
  const auto index = static_cast<std::uint32_t>(&instruction - launch_.kernel.code.data());
  const MachineCode::Cost& cost = code_.costs[index];
  WarpState& state = warps_[warp.index];
  InstructionTally& tally = record_.instructions[index];
  tally.executions += state.weight;
  tally.activeLanes += state.weight * laneCount(instruction.flow == Flow::Next ? enabled : active);
  tally.liveLanes += state.weight * laneCount(warp.live);
  if (instruction.flow == Flow::Branch && enabled != 0 && enabled != active)
    tally.splits += state.weight;

  Value operands{.cause = index};
  for (const std::uint32_t source : cost.sources.all()) {
    const Value& value = state.values[source];
    if (value.ready.cold > operands.ready.cold) operands.cause = value.cause;
    operands.ready = later(operands.ready, value.ready);
  }
  if (cost.role == Role::Free) {
    // The lanes that jump over an `else` may have left others behind, which run it.
    if (instruction.flow == Flow::Branch &&
        enabled == (isGuarded(instruction) ? active : warp.live))
      skip(state, index);
    for (const std::uint32_t result : cost.results.all()) {
      state.values[result] = operands;
    }
    return;
  }
  state.demands.add(cost.demands);
  if (cost.role == Role::Branch || cost.role == Role::UnrolledBranch)
    return branch(state, index, operands, active, enabled);
  if (cost.role == Role::Access) return startAccess(state, index, operands);
  if (cost.role == Role::CopyCommit) {
    state.copies[(state.copyGroup + 1) % kCopyGroups] = state.copies[state.copyGroup % kCopyGroups];
    ++state.copyGroup;
  } else if (cost.role == Role::CopyWait) {
    const std::uint64_t goingOn =
        instruction.sourceCount > 0 ? 1 + warp.bits(instruction.sources[0], firstLane(active)) : 0;
    if (goingOn < kCopyGroups && goingOn <= state.copyGroup)
      operands.ready = state.copies[(state.copyGroup - goingOn) % kCopyGroups];
  }
  if (cost.role == Role::Arrival || cost.role == Role::PhaseWait) {
    Times& latest =
        arrivals_[warp.bits(instruction.sources[0], firstLane(active)) + instruction.displacement];
    if (cost.role == Role::PhaseWait) operands.ready = later(operands.ready, latest);
    if (cost.role == Role::Arrival)
      latest = later(later(latest, state.now), state.copies[state.copyGroup % kCopyGroups]);
  }
  const bool closesRegion =
      cost.role != Role::Computing && cost.role != Role::CopyCommit && enabled != 0;
  issue(state, index, operands, closesRegion ? 1 : cost.interval);
  Times ready = state.start + cost.latency;
  if (closesRegion) {
    closeRegion(state, index, std::max(cost.latency, cost.interval - 1));
    ready = state.now;
  }
  for (const std::uint32_t result : cost.results.all()) {
    state.values[result] = {ready, index};
  }
  if (cost.role == Role::Clock && clock_ != nullptr)
    clock_->show(warp, &instruction, clockOf(state));
}

void WatchedBlock::accessing(const Warp& warp, const Instruction& instruction,
                             const Access& access) {
  const MachineCode::Cost& cost = code_.costs[&instruction - launch_.kernel.code.data()];
  if (cost.role != MachineCode::Role::Access) return;
  // The neighbours that a filter blends come with the first texel.
  if (instruction.unit == Unit::Texture && access.continuesRequest) return;
  if (!cost.isAsynchronous) return serve(warp, instruction, access);
  // One lane's bulk copy comes in pieces, which take the place of a warp's lanes.
  if (instruction.mode == kCopiesInBulk) return gatherPiece(warp, instruction, access);
  if (!copy_) copy_ = {&warp, &instruction, access};
  const int lane = firstLane(access.lanes);
  if (!hasLane(copy_->access.lanes, lane)) copy_->access.addresses[lane] = access.addresses[lane];
  copy_->access.lanes |= access.lanes;
}

void WatchedBlock::gatherPiece(const Warp& warp, const Instruction& instruction,
                               const Access& access) {
  if (access.space != Space::Global) return;
  if (copy_ && copy_->access.lanes == kAllLanes) serveGatheredCopy();
  if (!copy_) {
    copy_ = {&warp, &instruction, access};
    copy_->access.lanes = 0;
  }
  const int next = std::popcount(copy_->access.lanes);
  copy_->access.addresses[next] = access.addresses[firstLane(access.lanes)];
  copy_->access.lanes |= LaneMask{1} << next;
}

void WatchedBlock::serveGatheredCopy() {
  serve(*copy_->warp, *copy_->instruction, copy_->access);
  copy_.reset();
}

void WatchedBlock::serve(const Warp& warp, const Instruction& instruction, const Access& access) {
  const auto index = static_cast<std::uint32_t>(&instruction - launch_.kernel.code.data());
  const MachineCode::Cost& cost = code_.costs[index];
  WarpState& state = warps_[warp.index];
  const RequestTime request =
      requests_.serve(warp, instruction, cost, access, state.l1Clock, state.weight);
  state.demands.add(request.demands);
  const double interval = request.isMergedAway ? 0 : std::max(request.interval, cost.interval);
  state.now = state.now + interval;
  delay(state, index, Times{} + interval);
  if (access.direction == Direction::Store) return;

  Times ready = state.start + request.latency + cost.latency;
  if (request.linesMissed > 0) {
    const TimeModel::Latencies& latency = launch_.time.latency;
    state.linesInFlight += request.linesMissed;
    const double spread = 1 + fitted::kLatencySpread * std::log2(state.linesInFlight);
    // An atomic operation goes to the one place that owns its line, however far that is.
    const double further = access.direction == Direction::Atomic
                               ? std::max(launch_.time.swapTurn - latency.l2, 0.0)
                               : 0;
    ready = ready + Times{latency.l2, latency.memory} * spread + (further - latency.l1);
    if (clock_ != nullptr && access.space == Space::Global) {
      const double misses = clock_->missShareAt(access.addresses[firstLane(access.lanes)]);
      missShare_ += (misses - missShare_) / static_cast<double>(requests_.footprint.lines.size());
    }
  }
  if (cost.isAsynchronous) {
    Times& group = state.copies[state.copyGroup % kCopyGroups];
    group = later(group, ready);
    return;
  }
  if (!request.isMergedAway) state.loads[state.loadCount++ % kMostLoadsInFlight] = ready;
  for (const std::uint32_t result : cost.results.all()) {
    state.values[result] = {ready, index};
  }
}

// Between two barriers, the warps take as long as the slowest of them, or as a unit takes to serve
// them all.
Times WatchedBlock::endPhase(std::uint32_t warps) {
  Times start;
  Times end;
  Demands together{};
  double alone = 0;
  forEachLane(warps, [&](int index) {
    WarpState& state = warps_[index];

    start = later(start, state.phaseStart);
    end = later(end, state.now);
    together.add(state.demands);
    alone = std::max(alone, busyMultiprocessor(state.demands));
    state.demands = {};
  });
  earlierDemands_.add(together);
  together.of(Resource::Barriers) = 0;
  const double busy = busyMultiprocessor(together);
  const Times length = end - start;
  const Times crowded{overlapClosely(length.warm, busy, alone),
                      overlapClosely(length.cold, busy, alone)};
  record_.crowding = record_.crowding + (crowded - length);
  return start + crowded;
}

void WatchedBlock::barrierReleased(const Block& block, std::uint32_t warps) {
  const TimeModel& time = launch_.time;
  const double meeting = time.latency.barrier + time.interval.barrier * std::popcount(warps);
  forEachLane(warps, [&](int index) {
    if (block.warps[index].timer == nullptr) warps &= ~(1U << index);
  });
  const Times end = endPhase(warps);
  double lines = 0;
  forEachLane(warps, [&](int index) { lines = std::max(lines, warps_[index].l1Clock.now); });
  forEachLane(warps, [&](int index) {
    WarpState& state = warps_[index];
    state.now = end;
    state.l1Clock.now = lines;
    closeRegion(state, block.warps[index].paths.front().next, meeting);
    lastBarrier_ = state.phaseStart = state.now;
  });
}

void WatchedBlock::waited(const Warp& warp, Ticks ticks) {
  WarpState& state = warps_[warp.index];
  state.floor = state.now = state.now + static_cast<double>(ticks) / kTicksPerCycle;
}

void WatchedBlock::pausing(const Warp& warp) {
  WarpState& state = warps_[warp.index];
  const auto effort = static_cast<double>(warp.effort);
  state.window = {state.now - state.window.time, effort - state.window.effort, effort,
                  static_cast<double>(warp.loopWatch.looped)};
}

// The pause is taken to have gone as the window before it did.
void WatchedBlock::resuming(const Warp& warp, bool hasLeftLoop) {
  WarpState& state = warps_[warp.index];
  const Window& window = state.window;
  const auto effort = static_cast<double>(warp.effort);
  const double windows = (effort - window.effortAtPause) / std::max(window.effort, 1.0);
  state.unwatched = state.unwatched + window.time * windows;

  state.floor = state.now = later(state.now, lastBarrier_);
  state.weight = hasLeftLoop ? 1 : kLoopingForEachWatched;
  double& reach = requests_.footprint.unseenReach;
  if (hasLeftLoop)
    reach = std::max(reach, static_cast<double>(warp.loopWatch.looped) / window.loopedAtPause);
  state.window = {state.now, effort};
}

// The warps that have not run yet, and the other blocks, are taken to do what this one has done.
double WatchedBlock::clockOf(const WarpState& state) const {
  const auto warps = static_cast<double>(warps_.size());
  const double start = state.phaseStart.blend(missShare_);
  const double alone = busyMultiprocessor(state.demands);
  const double own =
      start + overlapClosely(state.now.blend(missShare_) - start, warps * alone, alone);
  Demands all = earlierDemands_;
  all.add(state.demands, warps);
  const double busy = busyMultiprocessor(all);
  const auto inUse =
      static_cast<double>(std::min<std::uint64_t>(volume(launch_.grid), launch_.multiprocessors));
  const double inL2 = all.of(Resource::L2) * residentBlocks_ * inUse;
  return overlapClosely(overlapLoosely(own, inL2), residentBlocks_ * busy, busy);
}

void WatchedBlock::finish(const Block& block) {
  if (copy_) serveGatheredCopy();
  Times watched;
  Times whole;
  for (const Warp& warp : block.warps) {
    if (warp.timer == nullptr) resuming(warp, true);
    const WarpState& state = warps_[warp.index];
    if (clock_ != nullptr) clock_->show(warp, nullptr, clockOf(state));
    watched = later(watched, state.now);
    whole = later(whole, state.now + state.unwatched);
  }
  const auto stretched = [&](Times times) {
    return Times{times.warm * whole.warm / watched.warm, times.cold * whole.cold / watched.cold};
  };
  record_.length = stretched(endPhase(kAllLanes >> (kLanes - warps_.size())));
  record_.crowding = stretched(record_.crowding);
  record_.effort = block.effort();
  record_.accesses = std::move(requests_.tallies);
  record_.footprint = std::move(requests_.footprint);
  values_ = {};
  warps_ = {};
}

}  // namespace warpbook::simulator
