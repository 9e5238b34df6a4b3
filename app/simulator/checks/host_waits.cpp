#include "simulator/checks/host_waits.hpp"

#include <algorithm>
#include <map>

#include "simulator/checks/checked_run.hpp"
#include "simulator/checks/rollback.hpp"

namespace warpbook::simulator {
namespace {

// A warp that reads one word this often is polling it.
constexpr int kFewestPolls = 16;
// Another block would have answered by then.
constexpr std::uint64_t kMostPolls = 1 << 20;

bool mayPoll(const Instruction& instruction) {
  return instruction.ordering != Ordering::Plain && instruction.resultCount > 0 &&
         !instruction.onlyUpdates && instruction.space != Space::Shared;
}

class PollWatch : public Observer {
 public:
  struct SeenEnough {};

  void blockStarted(const Block& /*block*/) override { streaks_.clear(); }
  void blockFinished(const Block& /*block*/) override {
    if (polled_.empty()) throw SeenEnough{};
  }

  void accessing(const Warp& warp, const Instruction& instruction, const Access& access) override {
    const Allocation* const allocation = access.array.allocation;
    if (!mayPoll(instruction) || allocation == nullptr || !allocation->hostVisible) return;
    const std::byte* const place = access.place(firstLane(access.lanes));
    Streak& streak = streaks_[{&warp, &instruction}];
    if (streak.place != place) streak = {place};
    if (++streak.polls == kFewestPolls) polled_.try_emplace(place, place, place + access.bytes);
    if (streak.polls > kFewestPolls && ++polls_ == kMostPolls) throw SeenEnough{};
  }

  [[nodiscard]] bool pollsInVain() const {
    return std::ranges::any_of(polled_, [](const auto& entry) {
      return std::equal(entry.second.begin(), entry.second.end(), entry.first);
    });
  }

 private:
  struct Streak {
    const std::byte* place = nullptr;
    int polls = 0;
  };

  std::map<std::pair<const Warp*, const Instruction*>, Streak> streaks_;
  std::map<const std::byte*, std::vector<std::byte>> polled_;  // with what each held then
  std::uint64_t polls_ = 0;
};

}  // namespace

bool waitsForHost(const Launch& launch) {
  if (std::ranges::none_of(launch.kernel.code, mayPoll)) return false;
  PollWatch watch;
  Rollback rollback;
  Launch trial = withKernel(launch, launch.kernel, true);
  trial.observers = {&watch, &rollback};
  try {
    run(trial);
  } catch (const PollWatch::SeenEnough&) {  // NOLINT(bugprone-empty-catch): the rest adds nothing
  }
  const bool waits = watch.pollsInVain();
  rollback.restore(launch.memory);
  return waits;
}

}  // namespace warpbook::simulator
