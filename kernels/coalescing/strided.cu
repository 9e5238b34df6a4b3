// Two copies that write alike, and differ in where they read.

__global__ void readStrided(const float* in, float* out, int n,
                            int stride, int offset) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;

  const int from = offset + i * stride;
  out[i] = in[from];
}

// `in` must hold a whole number of warps' worth.
__global__ void readReversed(const float* in, float* out, int n) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;

  // Lane 0 takes the warp's last element, and lane 31 its first.
  const int lane = i % 32;
  const int mirrored = (i - lane) + (31 - lane);
  out[i] = in[mirrored];
}
