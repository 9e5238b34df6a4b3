#include "background/background_runner.hpp"

#include <utility>

#include "classroom/program_check/program_judge.hpp"

namespace warpbook::background {
namespace {

// Cancelling costs a new process. A run shorter than this is better finished and shown, which also
// keeps the picture moving under a dragged slider. On a GPU the new process needs a new context.
constexpr Milliseconds kSimulatorGrace{150};
constexpr Milliseconds kGpuGrace{1500};
// A slider rests for this long before its setting is profiled.
constexpr Milliseconds kRestBeforeProfile{250};

}  // namespace

BackgroundRunner::BackgroundRunner(Layout layout, Milliseconds timeLimit,
                                   std::function<void()> onResult, runner::RemoteClient* remote)
    : layout_(std::move(layout)),
      timeLimit_(timeLimit),
      onResult_(std::move(onResult)),
      remote_(remote),
      thread_([this] { work(); }) {}

BackgroundRunner::~BackgroundRunner() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void BackgroundRunner::submit(session::Order order) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(order);
  changed_.notify_one();
}

void BackgroundRunner::stop() {
  const std::scoped_lock lock(mutex_);
  waiting_.reset();
  stopping_ = activity_.has_value();
  changed_.notify_one();
}

std::vector<session::Result> BackgroundRunner::takeResults() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(results_, {});
}

std::optional<process::Activity> BackgroundRunner::activity() const {
  const std::scoped_lock lock(mutex_);
  return !activity_ && (waiting_ || !results_.empty()) ? process::Activity{} : activity_;
}

bool BackgroundRunner::superseded(const session::Order& running,
                                  const process::Activity& activity) const {
  if (!waiting_) return false;
  if (activity.followsResult()) return true;
  if (activity.stage == process::Activity::Stage::Compiling) {
    // A build without edits will be wanted whatever is typed meanwhile.
    const bool stale = !running.job.edits.empty() && waiting_->job.edits != running.job.edits;
    return stale || waiting_->job.recipe != running.job.recipe ||
           waiting_->device != running.device;
  }
  return activity.elapsed > (activity.simulated ? kSimulatorGrace : kGpuGrace);
}

void BackgroundRunner::work() {
  runner::Runner runner(layout_, timeLimit_, remote_);
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return waiting_ || closing_; });
    if (closing_) return;
    const bool isProfile = waiting_->job.extras.profiled;
    if (isProfile &&
        changed_.wait_for(lock, kRestBeforeProfile, [&] { return !waiting_ || closing_; }))
      continue;
    const session::Order order = *std::exchange(waiting_, std::nullopt);
    activity_ = process::Activity{};
    stopping_ = false;
    bool cancelled = false;

    lock.unlock();
    const process::Watcher watcher = [&](const process::Activity& activity) {
      const std::scoped_lock watching(mutex_);
      activity_ = activity;
      cancelled = closing_ || superseded(order, activity);
      return !cancelled && !stopping_;
    };
    report::Report report;
    std::optional<answer_check::Judgement> judgement;
    if (const course::Exercise* exercise = programToJudge(order.purpose)) {
      judgement = program_check::judgeProgram(
          *exercise, order.job.edits.at(exercise->answerName()), answer_check::kPracticeSeed,
          {.layout = layout_, .simulator = order.device, .watcher = watcher});
    } else {
      report = runner.runBeforeChecks(order.job, order.device, watcher);
    }
    // The page's own run has had the same code checked.
    if (isProfile) report.checks = report::Checks::NotNeeded;
    // Hands over what there is so far, and returns whether the next stage is still wanted.
    const auto goOnTo = [&](process::Activity::Stage stage) {
      if (cancelled) return false;
      lock.lock();
      results_.push_back({order, report});
      activity_ = process::Activity{stage};
      cancelled = closing_ || waiting_.has_value();
      lock.unlock();
      onResult_();
      return !cancelled;
    };
    if (report.sampled && report.sampled->pending && goOnTo(process::Activity::Stage::Sampling))
      runner.finishSample(order.job, report, watcher);
    if (report.checks == report::Checks::Pending && goOnTo(process::Activity::Stage::Checking))
      runner.finishChecks(order.job, report, watcher);
    lock.lock();

    activity_.reset();
    if (!cancelled) results_.push_back({order, std::move(report), std::move(judgement)});
    lock.unlock();
    onResult_();
    if (!isProfile) runner.warmCompiler(order.device);
    lock.lock();
  }
}

}  // namespace warpbook::background
