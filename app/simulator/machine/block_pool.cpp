#include "simulator/machine/block_pool.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>

#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {
namespace {

// Starting threads costs a tenth of this.
constexpr std::chrono::milliseconds kShortestJob(2);
// A worker takes about this much at a time, which is also how often progress is told.
constexpr std::chrono::microseconds kShare(500);
// The time model watches the first block, which makes it about so many times slower than the rest.
constexpr int kCostOfWatching = 6;
constexpr std::uint64_t kMostBlocksAtOnce = 1 << 20;

// A clock depends on the earlier blocks, and the list of allocations is not for several threads.
bool needsOneCore(const Instruction& instruction) {
  return instruction.unit == Unit::Clock ||
         (instruction.callsDriver &&
          static_cast<DriverCall>(instruction.mode) != DriverCall::Printing);
}

// The first blocks are slow, since they touch fresh memory. So each share is judged by the last.
std::uint64_t nextShareSize(std::uint64_t size, std::chrono::nanoseconds took) {
  if (took < kShare / 2) return 2 * size;
  return took > 2 * kShare ? (size + 1) / 2 : size;
}

// A stretch of blocks that several workers share.
class Job {
 public:
  Job(const BlockPlacer& placer, Effects& effects, std::uint64_t first, std::uint64_t end)
      : placer_(placer),
        effects_(effects),
        first_(first),
        results_(end - first),
        next_(first),
        turns_(first, end) {}

  // Only the worker that `reports` calls back into the program's libraries.
  void work(const Launch& launch, bool reports) {
    std::uint64_t turn = first_;
    try {
      const auto share = std::make_unique<Share>(turns_);
      std::unique_ptr<Block> block;
      for (std::uint64_t size = 1; !stops_;) {
        const auto start = std::chrono::steady_clock::now();
        turn = next_.fetch_add(size);
        if (turn >= turns_.end()) return;
        share->begin(turn);
        for (const std::uint64_t end = turn + size; turn < std::min(end, turns_.end()); ++turn) {
          if (!block) block = std::make_unique<Block>(launch, effects_);
          run(block, *share, turn);
        }
        share->finish(turn);
        if (reports && launch.progress) launch.progress(turn, volume(launch.grid));
        // The blocks of a share that has had to wait hold up all later ones.
        size =
            turns_.wasAwaited() ? 1 : nextShareSize(size, std::chrono::steady_clock::now() - start);
      }
    } catch (const Turns::Abandoned&) {
      return;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (turn >= turns_.end()) return;
      turns_.endAt(turn);
      failure_ = std::current_exception();
    }
  }

  BlockPool::Rest conclude(BlockPlacer& placer) {
    const std::uint64_t end = std::min<std::uint64_t>(next_, turns_.end());
    for (std::uint64_t turn = first_; turn < end; ++turn) {
      const std::optional<Result>& result = results_[turn - first_];
      const std::uint64_t number = placer.blockAt(turn);
      if (result) placer.record(number, placer.startOf(number) + result->duration, result->effort);
    }
    if (failure_) std::rethrow_exception(failure_);
    for (const std::unique_ptr<Block>& block : waiting_) {
      block->placement.start = placer.startOf(block->placement.number);
      for (Warp& warp : block->warps) {
        warp.ticks += block->placement.start;
      }
    }
    return {end, std::move(waiting_)};
  }

 private:
  struct Result {
    Ticks duration = 0;
    BlockEffort effort;
  };

  void run(std::unique_ptr<Block>& block, Share& share, std::uint64_t turn) {
    block->share = share.hasTurn() ? nullptr : &share;
    block->rank = turn;
    block->start(placer_.placementAtStart(placer_.blockAt(turn)));
    Block::State state = block->run();
    for (; state == Block::State::Busy; state = block->run()) {
      if (turn >= turns_.end()) throw Turns::Abandoned{};
    }
    if (state == Block::State::Finished) {
      results_[turn - first_] = {block->latestWarp(), block->effort()};
      return;
    }
    if (state == Block::State::Frozen && !block->polledGlobally) throw endlessFault(*block);
    block->takeTurn();
    stops_ = true;
    waiting_.push_back(std::move(block));
  }

  const BlockPlacer& placer_;
  Effects& effects_;
  std::uint64_t first_;
  std::vector<std::optional<Result>> results_;
  std::vector<std::unique_ptr<Block>> waiting_;  // only the share that has the turn adds to it
  std::atomic<std::uint64_t> next_;
  std::atomic<bool> stops_ = false;
  Turns turns_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

bool BlockPool::isWorthUsing(std::uint64_t next) {
  // Asking costs time too, so it is done ever more rarely.
  if (!std::has_single_bit(next) || !launches_.empty() || launch_.schedule.interleaves)
    return false;
  const ObserverSource* const source = launch_.observerSource;
  if (!launch_.observers.empty() && (source == nullptr || !source->allowsMoreCores())) return false;
  if (next == 1 && launch_.timer != nullptr)
    start_ += (std::chrono::steady_clock::now() - start_) * (kCostOfWatching - 1) / kCostOfWatching;
  const std::uint64_t left = volume(launch_.grid) - next;
  const auto spent = std::chrono::steady_clock::now() - start_;
  return left > 1 && spent > kShortestJob / 4 && spent / next > kShortestJob / left &&
         std::ranges::none_of(launch_.kernel.code, needsOneCore) && platform::usableCores() > 1;
}

BlockPool::Rest BlockPool::runFrom(std::uint64_t first, BlockPlacer& placer) {
  const std::uint64_t blocks = volume(launch_.grid);
  const auto cores = std::min<std::uint64_t>({platform::usableCores(), kMostCores, blocks - first});
  launches_.push_back(launch_);
  while (launches_.size() < cores) {
    Launch& own = launches_.emplace_back(launch_);
    if (!own.observers.empty()) own.observers = own.observerSource->forAnotherCore();
  }
  Rest rest{first};
  while (rest.next < blocks && rest.waiting.empty()) {
    Job job(placer, effects_, rest.next, std::min(blocks, rest.next + kMostBlocksAtOnce));
    {
      std::atomic<std::size_t> started = 0;
      const std::vector<std::jthread> workers =
          platform::startWorkers(cores - 1, [&] { job.work(launches_[++started], false); });
      job.work(launches_.front(), true);
    }
    rest = job.conclude(placer);
  }
  return rest;
}

}  // namespace warpbook::simulator
