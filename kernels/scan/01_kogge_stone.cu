// Running sums: sums[i] = values[0] + ... + values[i].
// In each round every thread adds the sum from `gap` places to its
// left, so the stretch that its own sum covers doubles.
// Launch `scanEach` with a thread for each value. If that takes
// several blocks, scan their totals likewise, then `addEarlier`.
namespace scan::kogge_stone {

constexpr unsigned kThreads = 256;

// Each thread gets the sum of the block's values up to its own.
__device__ int blockScan(int value) {
  __shared__ int partial[kThreads];
  const unsigned thread = threadIdx.x;
  partial[thread] = value;

  for (unsigned gap = 1; gap < kThreads; gap *= 2) {
    // This round reads what other threads wrote in the last one.
    __syncthreads();
    const int left = thread >= gap ? partial[thread - gap] : 0;

    // All must have read the old sums before any is replaced.
    __syncthreads();
    partial[thread] += left;
  }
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

}  // namespace scan::kogge_stone
