// Scrambles the bits of each number, `work` times over. No
// element needs another, so any part can be done by itself.

__global__ void scramble(const unsigned* in, unsigned* out,
                         unsigned count, int work) {
  // `in` and `out` point at this launch's chunk. The kernel
  // knows nothing of other chunks, or of streams.
  const unsigned first = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned stride = gridDim.x * blockDim.x;

  for (unsigned i = first; i < count; i += stride) {
    unsigned value = in[i];
    for (int turn = 0; turn < work; ++turn) {
      value = (value ^ (value >> 15)) * 2654435761U;
    }
    out[i] = value;
  }
}
