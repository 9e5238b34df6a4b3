// The three things that happen to a chunk. Each is only put in
// a stream's queue.
#pragma once

#include <cuda_runtime.h>

#include "kernels/streams/scramble.cu"
#include "marks.cuh"
#include "memory.cuh"

// A small grid, which leaves most of a GPU free. Then a little
// arithmetic lasts as long as a copy, and can be seen.
constexpr int kGrid = 32;
constexpr int kBlock = 128;

struct Chunk {
  int index;
  unsigned first;
  unsigned count;

  size_t bytes() const { return count * sizeof(unsigned); }
};

struct Job {
  Memory memory;
  unsigned n;
  int work;
  unsigned* hostIn;
  unsigned* hostOut;
  // Managed memory is on both sides, under one address.
  unsigned* deviceIn = hostIn;
  unsigned* deviceOut = hostOut;
  Marks* marks = nullptr;  // only while the job is timed

  void copyIn(Chunk chunk, Queue queue) const {
    if (memory == Memory::Managed) return;
    if (marks) marks->before(Stage::CopyIn, chunk.index, queue);
    if (memory == Memory::Prefetched) {
      // The kernel needs the pages that it writes, too.
      for (const unsigned* array : {hostIn, hostOut}) {
        prefetch(array + chunk.first, chunk.bytes(), kit::device(),
                 queue.stream);
      }
    } else {
      CHECK(cudaMemcpyAsync(deviceIn + chunk.first,
                            hostIn + chunk.first, chunk.bytes(),
                            cudaMemcpyHostToDevice, queue.stream));
    }
    if (marks) marks->after(queue);
  }

  void launch(Chunk chunk, Queue queue) const {
    if (marks) marks->before(Stage::Kernel, chunk.index, queue);
    // The 0 is the dynamic shared memory.
    scramble<<<kGrid, kBlock, 0, queue.stream>>>(
        deviceIn + chunk.first, deviceOut + chunk.first, chunk.count,
        work);
    CHECK(cudaGetLastError());
    if (marks) marks->after(queue);
  }

  void copyOut(Chunk chunk, Queue queue) const {
    if (memory == Memory::Managed) return;
    if (marks) marks->before(Stage::CopyOut, chunk.index, queue);
    if (memory == Memory::Prefetched) {
      prefetch(hostOut + chunk.first, chunk.bytes(), cudaCpuDeviceId,
               queue.stream);
    } else {
      CHECK(cudaMemcpyAsync(hostOut + chunk.first,
                            deviceOut + chunk.first, chunk.bytes(),
                            cudaMemcpyDeviceToHost, queue.stream));
    }
    if (marks) marks->after(queue);
  }
};
