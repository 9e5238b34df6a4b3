// Each round folds the upper half of the values onto the lower.
// Launch a thread for each value, then again on the blocks' sums,
// until one is left.
namespace reduction::sequential {

constexpr unsigned kThreads = 256;

__global__ void addUp(const float* values, unsigned count,
                      float* sums) {
  __shared__ float partial[kThreads];

  const unsigned thread = threadIdx.x;
  const unsigned index = blockIdx.x * kThreads + thread;
  partial[thread] = index < count ? values[index] : 0;

  for (unsigned gap = kThreads / 2; gap > 0; gap /= 2) {
    // This round reads what other threads wrote in the last one.
    __syncthreads();

    // The threads that work are neighbours, so until the last five
    // rounds a warp has work for all of its lanes or for none.
    if (thread < gap) {
      partial[thread] += partial[thread + gap];
    }
  }

  if (thread == 0) sums[blockIdx.x] = partial[0];
}

}  // namespace reduction::sequential
