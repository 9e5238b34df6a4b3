// Makes the X-ray's traces on a thread of its own.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "base/layout.hpp"
#include "session/backend.hpp"

namespace warpbook::background {

class BackgroundTracer : public session::Tracer {
 public:
  // `wake` is called on the tracer's thread whenever take() has something new.
  BackgroundTracer(Layout layout, Milliseconds timeLimit, std::function<void()> wake);
  ~BackgroundTracer() override;
  BackgroundTracer(const BackgroundTracer&) = delete;
  BackgroundTracer& operator=(const BackgroundTracer&) = delete;

  void ask(std::optional<xray::TraceOrder> order) override;
  xray::TraceResult take() override;
  [[nodiscard]] std::optional<process::Activity> activity() const override;

 private:
  void work();

  Layout layout_;
  Milliseconds timeLimit_;
  std::function<void()> wake_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<xray::TraceOrder> waiting_;
  std::uint64_t asked_ = 0;
  std::optional<process::Activity> activity_;
  xray::TraceResult result_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace warpbook::background
