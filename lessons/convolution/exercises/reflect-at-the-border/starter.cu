// Each out[i] is the mean of the 2 * radius + 1 values around in[i].
// Beyond its ends, the row is reflected. radius is less than n.

__device__ int reflected(int i, int n) {
  return i;  // TODO: bring an i that is outside back into the row
}

__global__ void smoothRow(const float* in, float* out, int n,
                          int radius) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  float sum = 0;
  for (int d = -radius; d <= radius; ++d) {
    sum += in[reflected(i + d, n)];
  }
  out[i] = sum / (2 * radius + 1);
}
