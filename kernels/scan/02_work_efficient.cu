// Brent and Kung's scan goes up a tree of sums and down again. For
// n values it adds about 2 n times, and not n log n times.
// Launch `scanEach` with a thread for each value. If that takes
// several blocks, scan their totals likewise, then `addEarlier`.
namespace scan::work_efficient {

constexpr unsigned kThreads = 256;

// Each thread gets the sum of the block's values up to its own.
__device__ int blockScan(int value) {
  __shared__ int partial[kThreads];
  const unsigned thread = threadIdx.x;
  partial[thread] = value;

  // Up: the last of every 2, 4, 8 ... places gets their sum.
  for (unsigned gap = 1; gap < kThreads; gap *= 2) {
    // This round reads what other threads wrote in the last one.
    __syncthreads();
    const unsigned last = (thread + 1) * 2 * gap - 1;
    if (last < kThreads) partial[last] += partial[last - gap];
  }

  // Down: each finished sum finishes the one `gap` to its right.
  for (unsigned gap = kThreads / 4; gap > 0; gap /= 2) {
    // So does this one.
    __syncthreads();
    const unsigned last = (thread + 1) * 2 * gap - 1;
    if (last + gap < kThreads) partial[last + gap] += partial[last];
  }

  // Another thread may have finished this thread's sum.
  __syncthreads();
  return partial[thread];
}

__global__ void scanEach(const int* values, unsigned count, int* sums,
                         int* totals) {
  const unsigned index = blockIdx.x * kThreads + threadIdx.x;
  const int sum = blockScan(index < count ? values[index] : 0);
  if (index < count) sums[index] = sum;
  if (threadIdx.x == kThreads - 1) totals[blockIdx.x] = sum;
}

// `totals` has been scanned: each is the sum up to a block's end.
__global__ void addEarlier(int* sums, unsigned count,
                           const int* totals) {
  const unsigned index = blockIdx.x * kThreads + threadIdx.x;
  if (blockIdx.x > 0 && index < count) {
    sums[index] += totals[blockIdx.x - 1];
  }
}

}  // namespace scan::work_efficient
