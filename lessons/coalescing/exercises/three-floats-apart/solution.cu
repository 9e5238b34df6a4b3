// Scales the colours of n pixels, stored r g b r g b ...
// The grid has at least n threads.

__global__ void tint(const float* in, float* out, int n, float red,
                     float green, float blue) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;

  // A thread takes floats, whichever pixels they belong to.
  for (int k = id; k < 3 * n; k += threads) {
    const int colour = k % 3;
    const float gain = colour == 0 ? red : colour == 1 ? green : blue;
    out[k] = gain * in[k];
  }
}
