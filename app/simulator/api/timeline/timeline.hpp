// The work that the host has given the device, and when each piece of it runs.
// Work runs only when the host waits or asks, and only as far as it does, so a forgotten
// synchronize shows.
#pragma once

#include <array>
#include <deque>

#include "simulator/api/clock/host_clock.hpp"
#include "simulator/api/timeline/host_times.hpp"
#include "simulator/api/timeline/operation.hpp"

namespace warpbook::simulator {

// How much of one engine is in use over time.
class EngineLoad {
 public:
  [[nodiscard]] Nanoseconds firstGap(Nanoseconds from, Nanoseconds duration, int share) const;
  void add(Nanoseconds start, Nanoseconds end, int share);
  void forgetBefore(Nanoseconds time);

 private:
  std::map<Nanoseconds, int> steps_{{0, 0}};  // each lasts until the next
};

// Told of operations as they run.
class TimelineObserver {
 public:
  virtual ~TimelineObserver() = default;

  // Around the work of one that has any.
  virtual void beforeWork(const Operation& /*operation*/) {}
  virtual void afterWork(const Operation& /*operation*/) {}
  // Of every one, once its end is known.
  virtual void finished(const Operation& operation, const Outcome& outcome) = 0;
};

class Timeline {
 public:
  explicit Timeline(const HostTimes& time) : time_(time) {}

  void addObserver(std::unique_ptr<TimelineObserver> observer) {
    observers_.push_back(std::move(observer));
  }

  [[nodiscard]] Nanoseconds now() const { return hostClock(); }
  // The nodes of a graph cost the host nothing.
  void spend(Nanoseconds duration) const {
    if (!queuesGraph) spendOnHost(duration);
  }
  // For how long the device has stood idle because the program was at its own work.
  [[nodiscard]] Nanoseconds idleForHostWork() const { return idleForHostWork_; }
  SharedOperation submit(Operation operation);

  // These run all that the points need, and return stickyError().
  CUresult wait(const std::vector<SharedOperation>& points);
  CUresult synchronize();
  // Each question in vain takes twice as long as the last, so a loop that polls soon ends.
  CUresult poll(const std::vector<SharedOperation>& points);

  // Work happens, but the host neither waits for it nor knows of it.
  void run(const std::vector<SharedOperation>& points);
  void runAll();
  // The same, but it leaves a kernel that waits for the host, and all that comes after that.
  void runWhatCanEnd(const std::vector<SharedOperation>& points);
  // From now on the host may count on it, and on all that it waited for, having finished.
  void learn(const Operation& finished);

  // In order. It holds all that the host does not know to have finished.
  [[nodiscard]] const std::deque<SharedOperation>& recent() const { return recent_; }
  [[nodiscard]] bool hasFaulted() const { return fault_ != CUDA_SUCCESS; }

  // As on a real card, a kernel's fault fails all later work of the process.
  [[nodiscard]] CUresult stickyError() const { return stickyError_; }

  bool queuesGraph = false;

 private:
  void execute(Operation& operation);
  void runNeeded(const std::vector<SharedOperation>& points, bool leavesWaiting);
  [[nodiscard]] bool isHeldByHost(const Operation& operation) const;
  void countIdleTime(const Operation& operation, Nanoseconds ready);
  CUresult arriveAt(Nanoseconds deviceTime);
  void acknowledge(Operation& operation) const;
  void retire();

  const HostTimes& time_;
  std::vector<std::unique_ptr<TimelineObserver>> observers_;
  Nanoseconds deviceIdle_ = 0;
  Nanoseconds hostWorkSeen_ = 0;
  Nanoseconds idleForHostWork_ = 0;
  Nanoseconds pollStep_ = 0;
  std::uint64_t submissions_ = 0;
  std::vector<SharedOperation> pending_;
  std::deque<SharedOperation> recent_;
  std::array<EngineLoad, kEngines> engines_;
  CUresult fault_ = CUDA_SUCCESS;
  CUresult stickyError_ = CUDA_SUCCESS;  // the fault, once the host has heard of it
};

}  // namespace warpbook::simulator
