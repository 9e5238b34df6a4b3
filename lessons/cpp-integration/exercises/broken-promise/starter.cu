// Halves a sound's rate: out[i] is the mean of a pair of samples.
// The first `skip` samples are left out.

__global__ void halveRate(const float* samples, int skip, float* out,
                          int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float* start = samples + skip;
  const float2 pair = reinterpret_cast<const float2*>(start)[i];
  out[i] = (pair.x + pair.y) / 2;
}
