// Each block adds up its values in pairs, then the pairs in pairs,
// and so on, and writes one sum.
// Launch a thread for each value, then again on the blocks' sums,
// until one is left.
namespace reduction::interleaved {

constexpr unsigned kThreads = 256;

__global__ void addUp(const float* values, unsigned count,
                      float* sums) {
  __shared__ float partial[kThreads];

  const unsigned thread = threadIdx.x;
  const unsigned index = blockIdx.x * kThreads + thread;
  partial[thread] = index < count ? values[index] : 0;

  for (unsigned gap = 1; gap < kThreads; gap *= 2) {
    // This round reads what other threads wrote in the last one.
    __syncthreads();

    // The threads that work are spread out, so a warp takes its
    // turn for the sake of only a few of its lanes.
    if (thread % (2 * gap) == 0) {
      partial[thread] += partial[thread + gap];
    }
  }

  if (thread == 0) sums[blockIdx.x] = partial[0];
}

}  // namespace reduction::interleaved
