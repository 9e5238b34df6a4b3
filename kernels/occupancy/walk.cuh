// What the walking kernels and the host agree on.
#pragma once

#include "kernels/minimum/block_stamp.cuh"

// Entries in `next`. At 4 MiB, it is too large for an SM's cache.
constexpr unsigned kPlaces = 1 << 20;

#ifdef __CUDACC__
// Notes where and when this block ran. Every thread must call it.
__device__ inline void stampThisBlock(BlockStamp* stamps,
                                      unsigned start) {
  // A block keeps its room until its last warp is done.
  __syncthreads();
  if (threadIdx.x == 0) {
    const unsigned end = clock();
    stamps[blockIdx.x] = {thisMultiprocessor(), start, end};
  }
}
#endif
