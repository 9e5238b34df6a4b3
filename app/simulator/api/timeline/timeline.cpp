#include "simulator/api/timeline/timeline.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "simulator/api/calls/messages.hpp"

namespace warpbook::simulator {
namespace {

// A program that never synchronizes must not fill the memory.
constexpr std::size_t kLongestQueue = 1024;
constexpr Nanoseconds kFirstPoll = 1000;
// A host that has asked for this long is not going to set the flag that a kernel waits for.
constexpr Nanoseconds kLongestPollOfHeldWork = 1'000'000'000;

void print(std::string& text, std::FILE* file) {
  if (text.empty()) return;
  std::fwrite(text.data(), 1, text.size(), file);
  std::fflush(file);
  text = {};
}

bool haveRun(const std::vector<SharedOperation>& points) {
  return std::ranges::all_of(points,
                             [](const SharedOperation& point) { return !point || point->ran; });
}

Nanoseconds endOf(const std::vector<SharedOperation>& points) {
  Nanoseconds end = 0;
  for (const SharedOperation& point : points) {
    if (point) end = std::max(end, point->end);
  }
  return end;
}

}  // namespace

Nanoseconds EngineLoad::firstGap(Nanoseconds from, Nanoseconds duration, int share) const {
  Nanoseconds start = from;
  // The last step is always idle, so a full one has a successor.
  for (auto step = std::prev(steps_.upper_bound(from));
       step != steps_.end() && step->first < start + duration; ++step) {
    if (step->second + share > kWholeEngine) start = std::next(step)->first;
  }
  return start;
}

void EngineLoad::add(Nanoseconds start, Nanoseconds end, int share) {
  for (const Nanoseconds time : {start, end}) {
    steps_.try_emplace(time, std::prev(steps_.upper_bound(time))->second);
  }
  for (auto step = steps_.find(start); step->first < end; ++step) {
    step->second += share;
  }
}

void EngineLoad::forgetBefore(Nanoseconds time) {
  steps_.erase(steps_.begin(), std::prev(steps_.upper_bound(time)));
}

SharedOperation Timeline::submit(Operation operation) {
  if (recent_.size() >= kLongestQueue) {
    runAll();
    stickyError_ = fault_;
    for (; recent_.size() > kLongestQueue / 2; recent_.pop_front()) {
      acknowledge(*recent_.front());
    }
    retire();
  }
  operation.number = ++submissions_;
  operation.isOfGraph = queuesGraph;
  operation.submitted = now();
  operation.hostWorkBefore = hostWorkSoFar();
  if (operation.engine != Engine::None) noteDeviceWorkQueued();
  operation.waitsForHostCode = operation.runsHostCode;
  for (const SharedOperation& earlier : operation.after) {
    if (!earlier || earlier->known()) continue;
    operation.waitsForHostCode |= !earlier->ran && earlier->waitsForHostCode;
    for (const auto& [stream, number] : earlier->follows) {
      operation.follows[stream] = std::max(operation.follows[stream], number);
    }
  }
  operation.follows[operation.stream] = operation.number;
  pollStep_ = 0;
  pending_.push_back(std::make_shared<Operation>(std::move(operation)));
  return recent_.emplace_back(pending_.back());
}

void Timeline::countIdleTime(const Operation& operation, Nanoseconds ready) {
  if (operation.hostWorkBefore <= hostWorkSeen_) return;
  const Nanoseconds work = operation.hostWorkBefore - hostWorkSeen_;
  hostWorkSeen_ = operation.hostWorkBefore;
  idleForHostWork_ += std::min(work, ready - std::min(ready, deviceIdle_));
}

// A kernel's length is known only once it has run, so it may be moved to a later gap afterwards.
void Timeline::execute(Operation& operation) {
  EngineLoad& engine = engines_[static_cast<int>(operation.engine)];
  Nanoseconds ready = operation.submitted;
  for (const SharedOperation& earlier : operation.after) {
    // Another stream hears of the end as late as the host does.
    if (earlier)
      ready = std::max(
          ready,
          earlier->end +
              (earlier->stream != operation.stream && !operation.isOfGraph ? time_.wakeUp : 0));
  }
  countIdleTime(operation, ready);
  Outcome outcome;
  try {
    if (operation.work && fault_ == CUDA_SUCCESS) {
      for (const auto& observer : observers_) {
        observer->beforeWork(operation);
      }
      outcome = operation.work(operation, engine.firstGap(ready, 1, operation.share));
      for (const auto& observer : observers_) {
        observer->afterWork(operation);
      }
      if (outcome.fault) fault_ = reportFault(*outcome.fault);
    } else {
      operation.touches.clear();
    }
  } catch (const std::bad_alloc&) {
    fault_ = refuseWith({"api.host_memory_full", {operation.name}}, CUDA_ERROR_OUT_OF_MEMORY);
  }
  if (operation.marksTime) outcome.duration = time_.eventMark;
  operation.start = engine.firstGap(ready, outcome.duration, operation.share);
  operation.end = operation.start + outcome.duration;
  if (outcome.duration > 0 && operation.engine != Engine::None)
    engine.add(operation.start, operation.end, operation.share);
  deviceIdle_ = std::max(deviceIdle_, operation.end);

  for (const auto& observer : observers_) {
    observer->finished(operation, outcome);
  }
  operation.ran = true;
  operation.output = std::move(outcome.output);
  operation.errors = std::move(outcome.errors);
  operation.work = nullptr;
  operation.wouldWait = nullptr;
  operation.after.clear();
}

bool Timeline::isHeldByHost(const Operation& operation) const {
  return !haveRun(operation.after) ||
         (operation.wouldWait && !hasFaulted() && operation.wouldWait());
}

void Timeline::runNeeded(const std::vector<SharedOperation>& points, bool leavesWaiting) {
  // A host function makes the host learn, which looks at all that is pending.
  for (const SharedOperation& operation : std::vector(pending_)) {
    const auto needsIt = [&](const SharedOperation& point) {
      return point && point->comesAfter(*operation);
    };
    if (std::ranges::none_of(points, needsIt)) continue;
    if (leavesWaiting && isHeldByHost(*operation)) {
      operation->waitsForHostCode = true;
    } else {
      execute(*operation);
    }
  }
  std::erase_if(pending_, [](const SharedOperation& operation) { return operation->ran; });
}

void Timeline::run(const std::vector<SharedOperation>& points) { runNeeded(points, false); }

void Timeline::runWhatCanEnd(const std::vector<SharedOperation>& points) {
  runNeeded(points, true);
}

void Timeline::runAll() {
  for (const SharedOperation& operation : std::vector(pending_)) {
    execute(*operation);
  }
  pending_.clear();
}

// What a kernel printed appears when the host hears that it has finished.
void Timeline::acknowledge(Operation& operation) const {
  if (operation.known()) return;
  operation.knownFrom = submissions_ + 1;
  print(operation.output, stdout);
  print(operation.errors, stderr);
}

void Timeline::learn(const Operation& finished) {
  for (const SharedOperation& operation : recent_) {
    if (finished.comesAfter(*operation)) acknowledge(*operation);
  }
}

// What the host knows to have finished can race only with work that was submitted before it knew.
void Timeline::retire() {
  const std::uint64_t oldest = pending_.empty() ? submissions_ + 1 : pending_.front()->number;
  std::erase_if(recent_,
                [&](const SharedOperation& operation) { return operation->knownFrom <= oldest; });
  for (EngineLoad& engine : engines_) {
    engine.forgetBefore(pending_.empty() ? now() : pending_.front()->submitted);
  }
}

CUresult Timeline::arriveAt(Nanoseconds deviceTime) {
  if (fault_ != CUDA_SUCCESS) {
    runAll();
    for (const SharedOperation& operation : recent_) {
      acknowledge(*operation);
    }
    // The host cannot hear of a fault before it has happened.
    if (deviceIdle_ > now()) waitOnHost(deviceIdle_ - now());
  }
  const Nanoseconds heard = deviceTime + time_.wakeUp;
  if (deviceTime > 0 && heard > now()) waitOnHost(heard - now());
  retire();
  stickyError_ = fault_;
  return stickyError_;
}

CUresult Timeline::wait(const std::vector<SharedOperation>& points) {
  run(points);
  for (const SharedOperation& point : points) {
    if (point && !point->known()) learn(*point);
  }
  return arriveAt(endOf(points));
}

CUresult Timeline::synchronize() {
  runAll();
  for (const SharedOperation& operation : recent_) {
    acknowledge(*operation);
  }
  return arriveAt(deviceIdle_);
}

CUresult Timeline::poll(const std::vector<SharedOperation>& points) {
  runNeeded(points, pollStep_ < kLongestPollOfHeldWork);
  const Nanoseconds end = haveRun(points) ? endOf(points) : Operation::kNever;
  if (end <= now() || fault_ != CUDA_SUCCESS) return wait(points);
  pollStep_ = std::min(std::max(2 * pollStep_, kFirstPoll), end - now());
  waitOnHost(pollStep_);
  return CUDA_ERROR_NOT_READY;
}

}  // namespace warpbook::simulator
