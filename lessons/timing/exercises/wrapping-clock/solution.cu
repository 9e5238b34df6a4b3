// The cycles between each pair of 32-bit readings of the clock.

__global__ void elapsedCycles(const unsigned* starts,
                              const unsigned* ends, unsigned* cycles,
                              int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned start = starts[i];
  const unsigned end = ends[i];
  // Unsigned subtraction wraps just as the counter does.
  cycles[i] = end - start;
}
