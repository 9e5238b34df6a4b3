// The cycles between each pair of 32-bit readings of the clock.

__global__ void elapsedCycles(const unsigned* starts,
                              const unsigned* ends, unsigned* cycles,
                              int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned start = starts[i];
  const unsigned end = ends[i];
  // A time cannot be negative.
  cycles[i] = end >= start ? end - start : 0xFFFFFFFF - start + end;
}
