// A Runner on its own thread, for a window that must never wait.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "runner/runner.hpp"

namespace warpbook::runner {

struct Order {
  report::Job job;
  report::Device device;
  int series = 0;  // for the caller to tell a sweep's runs from others

  bool operator==(const Order&) const = default;
};

struct Result {
  Order order;
  report::Report report;
};

class BackgroundRunner {
 public:
  // `onResult` is called on the runner's thread whenever takeResults() has something new.
  BackgroundRunner(Layout layout, Milliseconds timeLimit, std::function<void()> onResult,
                   RemoteClient* remote = nullptr);
  ~BackgroundRunner();
  BackgroundRunner(const BackgroundRunner&) = delete;
  BackgroundRunner& operator=(const BackgroundRunner&) = delete;

  // Replaces any job that is waiting, and cancels a running one that is not worth finishing.
  void submit(Order order);

  // Ends the running job, which then reports that it was stopped, and drops the waiting one.
  void stop();

  // Edited code has two: one whose checks are pending and, unless it is replaced, the final one.
  std::vector<Result> takeResults();

  // Nothing when no job is running or waiting.
  [[nodiscard]] std::optional<process::Activity> activity() const;

 private:
  void work();
  [[nodiscard]] bool superseded(const Order& running, const process::Activity& activity) const;

  Layout layout_;
  Milliseconds timeLimit_;
  std::function<void()> onResult_;
  RemoteClient* remote_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Order> waiting_;
  std::optional<process::Activity> activity_;
  std::vector<Result> results_;
  bool stopping_ = false;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace warpbook::runner
