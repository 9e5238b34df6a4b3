// Halves n samples, from samples[first] on. The grid has at
// least n + 31 threads.

__global__ void halveRange(float* samples, int first, int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;

  if (id >= first && id < first + n) {
    samples[id] *= 0.5F;
  }
}
