#include "background/background_tracer.hpp"

#include <utility>

#include "tracing/traced_run.hpp"

namespace warpbook::background {

BackgroundTracer::BackgroundTracer(Layout layout, Milliseconds timeLimit,
                                   std::function<void()> wake)
    : layout_(std::move(layout)),
      timeLimit_(timeLimit),
      wake_(std::move(wake)),
      thread_([this] { work(); }) {}

BackgroundTracer::~BackgroundTracer() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    ++asked_;
  }
  changed_.notify_one();
  thread_.join();
}

void BackgroundTracer::ask(std::optional<xray::TraceOrder> order) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(order);
  ++asked_;
  result_ = {};
  activity_ = waiting_ ? std::optional(process::Activity{}) : std::nullopt;
  changed_.notify_one();
}

xray::TraceResult BackgroundTracer::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(result_, {});
}

std::optional<process::Activity> BackgroundTracer::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

void BackgroundTracer::work() {
  runner::Runner runner(layout_, timeLimit_);
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || waiting_; });
    if (closing_) return;
    const xray::TraceOrder order = *std::exchange(waiting_, std::nullopt);
    const std::uint64_t number = asked_;
    lock.unlock();
    const auto ifStillWanted = [&](const auto& action) {
      const std::scoped_lock held(mutex_);
      if (asked_ == number) action();
      return asked_ == number;
    };
    bool isTraced = false;
    const auto onTraced = [&](std::unique_ptr<xray::TracedBlock> traced) {
      isTraced = true;
      ifStillWanted([&] { result_.block = std::move(traced); });
      wake_();
    };
    report::Report report = tracing::runAndTrace(
        layout_, runner, order, onTraced, [&](const process::Activity& activity) {
          return ifStillWanted([&] { activity_ = activity; });
        });
    ifStillWanted([&] {
      if (order.wantsReport || !isTraced) result_.report = std::move(report);
      result_.isComplete = true;
      activity_.reset();
    });
    wake_();
    lock.lock();
  }
}

}  // namespace warpbook::background
