// Which stream each operation goes into.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <vector>

#include "handles.cuh"
#include "job.cuh"

enum class Variant { Pipeline, DefaultStream, WaitEvent, NoSync };

// The last chunk takes what is left.
inline std::vector<Chunk> cut(unsigned n, unsigned pieces) {
  const unsigned size = (n + pieces - 1) / pieces;
  std::vector<Chunk> chunks;
  for (unsigned first = 0; first < n; first += size) {
    const int index = static_cast<int>(chunks.size());
    chunks.push_back({index, first, std::min(size, n - first)});
  }
  return chunks;
}

class Plan {
 public:
  Plan(Variant variant, unsigned n, unsigned chunks, int streams)
      : variant_(variant),
        chunks_(cut(n, chunks)),
        streams_(variant == Variant::WaitEvent ? 3 : streams) {}

  size_t chunks() const { return chunks_.size(); }

  void queue(const Job& job) const {
    for (const Chunk chunk : chunks_) {
      if (variant_ == Variant::DefaultStream) {
        withDefaultStream(job, chunk);
      } else if (variant_ == Variant::WaitEvent) {
        streamForEachStage(job, chunk);
      } else {
        pipeline(job, chunk);
      }
    }
  }

 private:
  // The streams take turns.
  Queue inTurn(int turn) const {
    const int index = turn % static_cast<int>(streams_.size());
    return {streams_[index].get(), index + 1};
  }

  void pipeline(const Job& job, Chunk chunk) const {
    // One stream keeps a chunk's three stages in order.
    const Queue own = inTurn(chunk.index);
    job.copyIn(chunk, own);
    job.launch(chunk, own);
    job.copyOut(chunk, own);
  }

  void withDefaultStream(const Job& job, Chunk chunk) const {
    const Queue own = inTurn(chunk.index);
    job.copyIn(chunk, own);
    // As if the launch were <<<kGrid, kBlock>>>.
    job.launch(chunk, Queue{.stream = nullptr});
    job.copyOut(chunk, own);
  }

  void streamForEachStage(const Job& job, Chunk chunk) const {
    const Queue in = inTurn(0);
    const Queue kernels = inTurn(1);
    const Queue out = inTurn(2);

    job.copyIn(chunk, in);
    CHECK(cudaEventRecord(arrived_.get(), in.stream));
    CHECK(cudaStreamWaitEvent(kernels.stream, arrived_.get()));
    job.launch(chunk, kernels);
    CHECK(cudaEventRecord(computed_.get(), kernels.stream));
    CHECK(cudaStreamWaitEvent(out.stream, computed_.get()));
    job.copyOut(chunk, out);
  }

  Variant variant_;
  std::vector<Chunk> chunks_;
  std::vector<Stream> streams_;
  // A wait is for the latest record before it, so every chunk can
  // use the same two events. They are cheaper with no clock.
  StreamEvent arrived_{cudaEventDisableTiming};
  StreamEvent computed_{cudaEventDisableTiming};
};
