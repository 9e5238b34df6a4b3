// y = 1 + x + x^2 + ..., to `terms` terms, one element a thread.

__global__ void series(const float* x, float* y, int n, int terms) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  // Local variables live in registers, the fastest storage.
  const float ratio = x[i];
  float sum = 0;
  for (int term = 0; term < terms && term < 16; ++term) {
    sum = sum * ratio + 1;
  }
  y[i] = sum;
}
