// Halves a sound's rate: out[i] is the mean of a pair of samples.
// The first `skip` samples are left out.

__global__ void halveRate(const float* samples, int skip, float* out,
                          int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float* start = samples + skip;
  // An odd skip leaves `start` aligned for a float, and no more.
  const float2 pair = make_float2(start[i], start[i + 1]);
  out[i] = (pair.x + pair.y) / 2;
}
