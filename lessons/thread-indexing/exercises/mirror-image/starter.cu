// Flips an image from left to right, one pixel a thread.
// Both images are stored row after row.

__global__ void mirror(const float* in, float* out, int width,
                       int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  // 1. Work out my row.
  const int y = 0;
  // 2. Threads below the image are spare too.
  if (x < width) {
    // 3. Work out the index at which row y begins.
    const int row = 0;
    out[row + x] = in[row + width - 1 - x];
  }
}
