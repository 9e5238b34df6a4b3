// Scales the colours of n pixels, stored r g b r g b ...
// The grid has at least n threads.

__global__ void tint(const float* in, float* out, int n, float red,
                     float green, float blue) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;

  // A thread takes floats, whichever pixels they belong to.
  for (int k = id; k < 3 * n; k += threads) {
    const int colour = k % 3;
    if (colour == 0) {
      out[k] = red * in[k];
    } else if (colour == 1) {
      out[k] = green * in[k];
    } else {
      out[k] = blue * in[k];
    }
  }
}
