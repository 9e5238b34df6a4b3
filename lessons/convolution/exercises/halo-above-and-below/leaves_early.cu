// Each pixel becomes the mean of the 2 * radius + 1 in its column
// around it. Beyond the top and the bottom, the nearest row repeats.
// A block has 32 x 4 threads, and radius is at most kMaxRadius.

constexpr int kColumns = 32;
constexpr int kRows = 4;
constexpr int kMaxRadius = 12;

__global__ void blurColumns(const float* in, float* out, int width,
                            int height, int radius) {
  __shared__ float tile[kRows + 2 * kMaxRadius][kColumns];
  const int tx = threadIdx.x;
  const int ty = threadIdx.y;
  const int x = blockIdx.x * kColumns + tx;
  const int y = blockIdx.y * kRows + ty;
  const int top = y - ty - radius;

  if (x < width && y < height) {
    for (int row = ty; row < kRows + 2 * radius; row += kRows) {
      const int from = min(max(top + row, 0), height - 1);
      tile[row][tx] = in[from * width + x];
    }
  }
  __syncthreads();
  if (x >= width || y >= height) return;

  float sum = 0;
  for (int dy = 0; dy <= 2 * radius; ++dy) {
    sum += tile[ty + dy][tx];
  }
  out[y * width + x] = sum / (2 * radius + 1);
}
