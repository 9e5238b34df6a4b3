// Scales the colours of n pixels, stored r g b r g b ...
// The grid has at least n threads.

__global__ void tint(const float* in, float* out, int n, float red,
                     float green, float blue) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;

  out[3 * id] = red * in[3 * id];
  out[3 * id + 1] = green * in[3 * id + 1];
  out[3 * id + 2] = blue * in[3 * id + 2];
}
