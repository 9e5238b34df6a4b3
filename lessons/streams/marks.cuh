// An event on each side of every operation, and the bars that
// follow from them.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <vector>

#include "handles.cuh"
#include "timeline.hpp"

// A stream, and its number in the picture.
struct Queue {
  cudaStream_t stream = nullptr;
  int number = 0;
};

// `bars` are in the order of their ends. Kernels this small
// rarely wait for room, so only copies are corrected.
inline void startWhenFree(std::vector<Bar>& bars, int copyEngines) {
  double inFree = 0;
  double outFree = 0;
  for (Bar& bar : bars) {
    bar.start = bar.reached;
    if (bar.stage == Stage::Kernel) continue;

    const bool out = bar.stage == Stage::CopyOut && copyEngines > 1;
    double& engineFree = out ? outFree : inFree;
    // The stream was ready, but was the engine?
    bar.start = std::max(bar.reached, engineFree);
    engineFree = bar.end;
  }
}

class Marks {
 public:
  // Events are made here, so that making them is not timed.
  explicit Marks(size_t operations) : events_(2 * operations) {}

  // In the default stream, so that it comes before all the rest.
  void beginJob() {
    bars_.clear();
    CHECK(cudaEventRecord(origin_.get()));
  }

  void before(Stage stage, int chunk, Queue queue) {
    const StreamEvent& event = events_.at(2 * bars_.size());
    CHECK(cudaEventRecord(event.get(), queue.stream));
    bars_.push_back({stage, chunk, queue.number});
  }

  void after(Queue queue) {
    const StreamEvent& event = events_.at(2 * bars_.size() - 1);
    CHECK(cudaEventRecord(event.get(), queue.stream));
  }

  // An empty stream reaches an event at once, so this one tells
  // how far the host has come.
  void allQueued() {
    CHECK(cudaEventRecord(queued_.get(), empty_.get()));
  }

  Timeline read(int copyEngines) const {
    CHECK(cudaDeviceSynchronize());
    Timeline timeline{bars_, timeOf(queued_)};
    for (size_t i = 0; i < bars_.size(); ++i) {
      timeline.bars[i].reached = timeOf(events_[2 * i]);
      timeline.bars[i].end = timeOf(events_[2 * i + 1]);
    }
    std::sort(timeline.bars.begin(), timeline.bars.end(),
              [](const Bar& a, const Bar& b) { return a.end < b.end; });
    startWhenFree(timeline.bars, copyEngines);
    return timeline;
  }

 private:
  double timeOf(const StreamEvent& event) const {
    float elapsed = 0;
    CHECK(cudaEventElapsedTime(&elapsed, origin_.get(), event.get()));
    return std::max(0.0, 1000.0 * elapsed);
  }

  std::vector<StreamEvent> events_;
  std::vector<Bar> bars_;
  StreamEvent origin_;
  StreamEvent queued_;
  Stream empty_{cudaStreamNonBlocking};
};
