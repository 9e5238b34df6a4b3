// Which earlier accesses a thread is sure to come after, on any card and in any run: by barriers,
// by __syncwarp, and by a fence followed by an atomic that the thread has seen.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "simulator/checks/shadow.hpp"
#include "simulator/checks/starting_over.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

class Order {
 public:
  explicit Order(const Spread& spread);
  // For another core of the same launch.
  Order(const Order& first, const Spread& spread);

  void blockStarted(const Block& block);
  void blockResumed(const Block& block);
  // See partialBarrierOf.
  void passBarrier(const Block& block, std::uint32_t warps, std::optional<std::uint64_t> partial);
  void passGridBarrier() { gridBarrier_ = advance(); }
  void synchronize(const Warp& warp, LaneMask lanes);
  // At a barrier in shared memory. When one lane has seen a phase end, its whole warp counts as
  // having seen it.
  void arrive(const Warp& warp, LaneMask lanes, std::uint64_t barrier);
  void completePhase(const Block& block, std::uint64_t barrier);
  void seePhase(const Warp& warp, std::uint64_t barrier);
  // What comes after this has a later moment than all before.
  Moment advance();
  void fence(const Warp& warp, LaneMask lanes, bool onlyBlock);

  // A word is known by its global address, or by its offset in shared memory.
  void release(std::uint32_t thread, std::uint64_t word);
  // `isFenced` says that the instruction has a fence of its own after it.
  void acquire(std::uint32_t thread, std::uint64_t word, bool isFenced);
  [[nodiscard]] bool hasFenced(std::uint32_t thread) const;
  // Of the thread itself, with the device's scope; 0 for none.
  [[nodiscard]] Moment lastFence(std::uint32_t thread) const {
    return block_->threads.empty() ? 0 : block_->threads[thread].fenced.own[Device];
  }

  [[nodiscard]] Moment now() const { return now_; }
  // Accesses from `turnStart` on are the running block's, and those before `lastBarrier` are over.
  [[nodiscard]] Moment turnStart() const { return turnStart_; }
  [[nodiscard]] Moment gridBarrier() const { return gridBarrier_; }
  // The latest __syncwarp of all its lanes.
  [[nodiscard]] Moment lastMeeting(const Warp& warp) const {
    return block_->warps[warp.index].wholly;
  }
  [[nodiscard]] bool isSpread() const { return spread_.isSpread(); }
  // Of another block, if the launch is spread.
  [[nodiscard]] bool isForeign(AccessRecord record) const {
    return record.moment != 0 && record.moment - block_->start > now_ - block_->start;
  }
  [[nodiscard]] Moment lastBarrier(const Warp& warp) const {
    return block_->warps[warp.index].barrier;
  }
  // False if those two say all that there is to know.
  [[nodiscard]] bool knowsMore(const Warp& warp) const;

  [[nodiscard]] std::uint64_t blockOf(AccessRecord record) const;
  [[nodiscard]] bool precedes(AccessRecord record, std::uint32_t thread, std::uint64_t word) const {
    return precedesDirectly(record, thread, word) || wasSignalled(record, thread, word);
  }
  // By the thread's own order, a barrier or __syncwarp.
  [[nodiscard]] bool precedesDirectly(AccessRecord record, std::uint32_t thread,
                                      std::uint64_t word) const;
  // By a fence and an atomic.
  [[nodiscard]] bool wasSignalled(AccessRecord record, std::uint32_t thread,
                                  std::uint64_t word) const;
  // Whether no fence that reaches the access's thread has come since this one last saw a signal.
  [[nodiscard]] bool lacksFenceAfterSignal(AccessRecord record, std::uint32_t thread) const;

  [[nodiscard]] Moment lastOfAnyBarrier(const Warp& warp) const {
    return block_->warps[warp.index].anyBarrier;
  }
  // Whether some threads have met in a way that leaves out others of their warp or their block.
  [[nodiscard]] bool isPartial() const { return isPartial_; }

 private:
  enum Scope : std::uint8_t { OwnBlock, Device };
  using Bounds = std::array<Moment, 2>;  // by scope: accesses before it are covered
  // For each log, how many of its releases have been seen.
  using Knowledge = std::map<std::uint32_t, std::uint32_t>;

  // The releases that have been made through one word.
  struct Log {
    struct Entry {
      std::uint32_t position;
      Bounds bounds;
    };
    std::uint32_t length = 0;
    std::unordered_map<std::uint64_t, std::vector<Entry>> entries;  // by block and party
    Knowledge inherited;
  };

  // What a thread's fences have covered: its own accesses, its warp's, and its block's.
  struct Fenced {
    Bounds own{};
    Bounds warp{};
    Bounds block{};
  };
  struct ThreadState {
    Fenced fenced;
    Knowledge knowledge;
    Moment signalled = 0;  // when it last acquired with no fence, since its last barrier
  };
  struct WarpState {
    Moment barrier = 0;  // of the whole block
    Moment anyBarrier = 0;
    Moment synchronized = 0;         // the latest __syncwarp of any lanes
    Moment wholly = 0;               // and of all of them
    std::vector<Row<Moment>> lanes;  // [a][b]: a comes after what b did before then
    std::vector<Moment> phases;      // the same for each thread of the block, or empty
  };
  // For each thread: what it did before then is covered.
  struct Phases {
    std::vector<Moment> open;
    std::vector<Moment> completed;
  };

  struct BlockState {
    std::uint64_t number = 0;
    Moment start = 0;
    std::vector<WarpState> warps;
    std::vector<ThreadState> threads;  // empty until one fences or acquires
    Bounds fenced{};
    Bounds unfenced{};  // the barrier that passed on a signal which no fence has followed; else 0
    Knowledge knowledge;
    std::unordered_map<std::uint64_t, std::uint32_t> logs;  // of shared words
    std::map<std::uint64_t, Phases> barriers;
  };
  struct Turn {
    Moment start;
    std::uint64_t block;
  };

  // Each core counts moments in a range of its own.
  struct alignas(64) Core {
    std::mutex mutex;
    std::vector<Turn> turns;
  };

  // Only a block that has its turn signals or hears a signal, so the logs need no lock.
  struct Common {
    std::deque<Core> cores;
    std::vector<Log> logs{1};  // the first holds every release
    std::unordered_map<std::uint64_t, std::uint32_t> globalLogs;
  };

  ThreadState& stateOf(std::uint32_t thread);
  [[nodiscard]] std::uint32_t logOf(std::uint64_t word) const;
  void learn(Knowledge& knowledge, const Knowledge& more) const;
  void append(Log& log, std::uint32_t thread, const Fenced& fenced);
  [[nodiscard]] bool covers(const Knowledge& knowledge, AccessRecord record, std::uint64_t block,
                            std::uint64_t word) const;

  const Spread& spread_;
  std::shared_ptr<Common> common_;
  Core& core_;
  std::vector<Log>& logs_ = common_->logs;
  Moment now_ = 0;
  Moment turnStart_ = 0;
  Moment gridBarrier_ = 1;
  bool isPartial_ = false;
  std::map<const Block*, BlockState> blocks_;
  BlockState* block_ = nullptr;
};

}  // namespace warpbook::simulator
