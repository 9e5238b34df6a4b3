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
#include "session/backend.hpp"

namespace warpbook::background {

class BackgroundRunner : public session::RunQueue {
 public:
  // `onResult` is called on the runner's thread whenever takeResults() has something new.
  BackgroundRunner(Layout layout, Milliseconds timeLimit, std::function<void()> onResult,
                   runner::RemoteClient* remote = nullptr);
  ~BackgroundRunner() override;
  BackgroundRunner(const BackgroundRunner&) = delete;
  BackgroundRunner& operator=(const BackgroundRunner&) = delete;

  void submit(session::Order order) override;
  void stop() override;
  std::vector<session::Result> takeResults() override;
  [[nodiscard]] std::optional<process::Activity> activity() const override;

 private:
  void work();
  [[nodiscard]] bool superseded(const session::Order& running,
                                const process::Activity& activity) const;

  Layout layout_;
  Milliseconds timeLimit_;
  std::function<void()> onResult_;
  runner::RemoteClient* remote_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<session::Order> waiting_;
  std::optional<process::Activity> activity_;
  std::vector<session::Result> results_;
  bool stopping_ = false;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace warpbook::background
