#include "simulator/machine/launch.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <utility>

#include "simulator/machine/block.hpp"
#include "simulator/machine/block_placer.hpp"
#include "simulator/machine/block_pool.hpp"

namespace warpbook::simulator {
namespace {

using Blocks = std::vector<std::unique_ptr<Block>>;

// A block polls the grid's barrier once in a round of all blocks, and needs two to get past it.
constexpr int kMostRoundsAtGridBarrier = 4;

// Runs blocks one after another. One that seems to wait for another is set aside, as long as the
// card would have room for the next beside it.
class Sequence {
 public:
  Sequence(const Launch& launch, BlockPlacer& placer, Effects& effects)
      : launch_(launch), placer_(placer), effects_(effects) {}

  void run(std::uint64_t number) {
    while (waiting_.size() >= placer_.places()) {
      resumeAllThatFit();
    }
    ++started_;
    if (!spare_) spare_ = std::make_unique<Block>(launch_, effects_);
    spare_->start(placer_.placementOf(number));
    if (advance(*spare_) != Block::State::Finished) waiting_.push_back(std::move(spare_));
  }

  // Until each block that is left has ended, or has long been waiting for a later one.
  void catchUp() {
    while (std::ranges::any_of(waiting_, &Block::yieldsOften)) {
      resumeWaiting();
    }
  }

  void finish() {
    while (!waiting_.empty()) {
      resumeAllThatFit();
    }
  }

  [[nodiscard]] bool isIdle() const { return waiting_.empty(); }

  void takeOver(BlockPool::Rest rest) {
    started_ = rest.next;
    done_ = rest.next - rest.waiting.size();
    waiting_ = std::move(rest.waiting);
  }

 private:
  Block::State advance(Block& block) {
    block.rank = started_ - 1;
    Block::State state = block.run();
    while (state == Block::State::Busy) {
      state = block.run();
    }
    if (state == Block::State::Frozen && !block.polledGlobally) throw endlessFault(block);
    if (state == Block::State::Finished) {
      placer_.record(block.placement.number, block.latestWarp(), block.effort());
      if (launch_.progress) launch_.progress(++done_, volume(launch_.grid));
    }
    return state;
  }

  void resumeWaiting() {
    bool allFrozen = true;
    for (std::unique_ptr<Block>& block : waiting_) {
      tell(*block, &Observer::blockResumed, *block);
      const Block::State state = advance(*block);
      if (state != Block::State::Frozen) allFrozen = false;
      if (state == Block::State::Finished) spare_ = std::move(block);
    }
    if (allFrozen) throw endlessFault(*waiting_.front());
    std::erase(waiting_, nullptr);
  }

  // No other block can start, so these cannot wait for one at the grid's barrier.
  void resumeAllThatFit() {
    resumeWaiting();
    if (waiting_.empty() || launch_.gridWorkspace == 0) return;
    std::uint32_t arrivals = 0;
    std::memcpy(&arrivals,
                launch_.memory.find(launch_.gridWorkspace + kGridBarrierOffset, sizeof arrivals),
                sizeof arrivals);
    const bool allWait = std::ranges::all_of(waiting_, &Block::waiterForGrid);
    if (std::exchange(arrivals_, arrivals) != arrivals || !allWait) roundsAtGridBarrier_ = 0;
    if (++roundsAtGridBarrier_ <= kMostRoundsAtGridBarrier) return;
    const Warp& warp = *waiting_.front()->waiterForGrid;
    const Path& path = *std::ranges::find(warp.paths, Path::State::Ready, &Path::state);
    throw faultOf(
        FaultKind::StuckAtBarrier, warp, firstLane(path.lanes), launch_.kernel.code[path.next - 1],
        started_ < volume(launch_.grid) ? "grid_sync_not_cooperative" : "stuck_at_grid_barrier");
  }

  const Launch& launch_;
  BlockPlacer& placer_;
  Effects& effects_;
  std::unique_ptr<Block> spare_;
  Blocks waiting_;
  std::uint64_t started_ = 0;
  std::uint64_t done_ = 0;
  std::uint32_t arrivals_ = 0;
  int roundsAtGridBarrier_ = 0;
};

void runSample(const Launch& launch, BlockPlacer& placer, Effects& effects) {
  Sequence sequence(launch, placer, effects);
  while (const std::optional<std::uint64_t> number = launch.timer->nextOfSample()) {
    sequence.run(*number);
  }
  sequence.finish();
}

void runBlocks(const Launch& launch, BlockPlacer& placer, Effects& effects) {
  if (launch.runsOnlySample && launch.timer != nullptr) return runSample(launch, placer, effects);
  BlockPool pool(launch, effects);
  Sequence sequence(launch, placer, effects);
  for (std::uint64_t turn = 0; turn < volume(launch.grid); ++turn) {
    if (sequence.isIdle() && pool.isWorthUsing(turn)) {
      BlockPool::Rest rest = pool.runFrom(turn, placer);
      turn = rest.next;
      sequence.takeOver(std::move(rest));
      if (turn == volume(launch.grid)) break;
    }
    if (turn % placer.places() % launch.schedule.blocksInAGroup == 0) sequence.catchUp();
    sequence.run(placer.blockAt(turn));
  }
  sequence.finish();
}

}  // namespace

Ticks deadlineOf(const Launch& launch) {
  Ticks deadline = std::numeric_limits<Ticks>::max();
  if (launch.watchdog) deadline = launch.time.toTicks(*launch.watchdog);
  if (!launch.budget) return deadline;
  const double budget = static_cast<double>(*launch.budget) * kNominalTicksPerNanosecond;
  return std::min(deadline, static_cast<Ticks>(budget));
}

Outcome run(const Launch& launch) {
  BlockPlacer placer(launch);
  Effects effects(launch);
  Outcome outcome;
  std::exception_ptr other;
  try {
    runBlocks(launch, placer, effects);
  } catch (Fault& thrown) {
    outcome.fault = std::move(thrown);
  } catch (...) {
    other = std::current_exception();
  }
  for (const std::uint64_t address : effects.allocated) {
    if (launch.isRehearsal) launch.memory.release(address);
  }
  for (const auto& [parameters, child] : effects.nested.unlaunched) {
    launch.memory.release(parameters);
  }
  if (other) std::rethrow_exception(other);
  outcome.children = std::move(effects.nested.children);
  outcome.conditions = std::move(effects.conditions);
  outcome.output = std::move(effects.output);
  outcome.errors = std::move(effects.errors);
  outcome.outputBytesLost = effects.outputBytesLost;
  if (effects.heap.wasCalled()) outcome.heapUsed = effects.heap.kept();
  outcome.duration = launch.timer != nullptr && !outcome.fault
                         ? launch.timer->conclude()
                         : launch.time.toNanoseconds(placer.end());

  const bool isOverdue =
      placer.end() > deadlineOf(launch) || (launch.watchdog && outcome.duration > *launch.watchdog);
  if (isOverdue && !outcome.fault) outcome.fault = Fault{FaultKind::Timeout};
  if (outcome.fault && outcome.fault->kind == FaultKind::Timeout)
    outcome.duration = launch.watchdog.value_or(launch.budget.value_or(outcome.duration));
  return outcome;
}

}  // namespace warpbook::simulator
