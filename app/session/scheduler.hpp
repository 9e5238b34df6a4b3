// Decides what runs next, and brings each result to what it was for.
#pragma once

#include <optional>
#include <vector>

#include "session/device_selection.hpp"
#include "session/pages.hpp"
#include "session/run_state.hpp"
#include "session/screen.hpp"

namespace warpbook::session {

class Scheduler {
 public:
  Scheduler(RunQueue& queue, Pages& pages, const DeviceSelection& devices,
            const Preferences& preferences, const Screen& screen)
      : queue_(queue),
        pages_(pages),
        devices_(devices),
        preferences_(preferences),
        screen_(screen) {}

  // Returns whether there were any results.
  bool collect();
  void apply(const RunRequest& request);

  // Runs the page in sight, unless it already has the result for its settings, be that a failure.
  // After that come the runs of its ladder, if that is in sight.
  void runWhatIsOutdated();
  // Call after any change to the page or the screen, so that isSettled() knows the ladder's runs.
  void planLadderInSight();

  void stopSweep();
  // The next order is placed even if it equals the last.
  void forgetLastOrder() { lastOrder_.reset(); }

  [[nodiscard]] RunState state() const;
  [[nodiscard]] int resultsReceived() const { return resultsReceived_; }
  [[nodiscard]] bool isOutdated(const Page& page) const;
  [[nodiscard]] bool isBusy() const { return queue_.activity().has_value(); }
  // The reader does not wait for a ladder's runs.
  [[nodiscard]] bool isReaderWaiting() const;
  [[nodiscard]] bool hasLadderRunsLeft() const { return nextLadderRun().has_value(); }
  // Whether the page has its result, and nothing runs.
  [[nodiscard]] bool isSettled() const;

 private:
  // It ends early on Stop, or if the page or its settings change.
  struct Sweeping {
    Order pageOrder;  // when it began
    std::string parameter;
    std::vector<report::Job> jobs;
    std::size_t done = 0;
  };

  void place(const Order& order);
  void runAgain();
  void judgeAnswer(bool evenIfPlaced);
  void startSweep();
  void planLadder(Page& page);
  [[nodiscard]] Order orderFor(const Page& page) const;
  [[nodiscard]] bool isLadderInSight() const;
  [[nodiscard]] std::optional<Order> nextLadderRun() const;

  void deliver(ForPage, Page& page, Result result);
  void deliver(const ForExercise& purpose, Page& page, Result result);
  void deliver(ForSweep purpose, Page& page, const Result& result);
  static void deliver(ForLadder, Page& page, Result result);

  RunQueue& queue_;
  Pages& pages_;
  const DeviceSelection& devices_;
  const Preferences& preferences_;
  const Screen& screen_;

  std::optional<Order> lastOrder_;
  int resultsReceived_ = 0;
  std::optional<Sweeping> sweeping_;
  int sweepsStarted_ = 0;
};

}  // namespace warpbook::session
