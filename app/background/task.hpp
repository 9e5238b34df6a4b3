// Work on a thread of its own, whose result the window picks up when it is there.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <thread>
#include "session/backend.hpp"

namespace warpbook::background {

using IsAbandoned = std::function<bool()>;

template <class Result>
class Task : public session::Pending<Result> {
 public:
  // `work` must not throw, and should give up once the function that it is given returns true.
  Task(std::function<Result(const IsAbandoned&)> work, std::function<void()> wake)
      : thread_(
            [this, work = std::move(work), wake = std::move(wake)](const std::stop_token& stop) {
              result_ = work([&] { return stop.stop_requested(); });
              done_ = true;
              wake();
            }) {}

  [[nodiscard]] const Result* result() const override { return done_ ? &*result_ : nullptr; }
  void giveUp() override { thread_.request_stop(); }

 private:
  std::optional<Result> result_;
  std::atomic<bool> done_ = false;
  std::jthread thread_;  // last, so that it is joined before the others go
};

}  // namespace warpbook::background
