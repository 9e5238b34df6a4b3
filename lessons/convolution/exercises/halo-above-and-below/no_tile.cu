// Each pixel becomes the mean of the 2 * radius + 1 in its column
// around it. Beyond the top and the bottom, the nearest row repeats.
// A block has 32 x 4 threads, and radius is at most kMaxRadius.

constexpr int kColumns = 32;
constexpr int kRows = 4;
constexpr int kMaxRadius = 12;

__global__ void blurColumns(const float* in, float* out, int width,
                            int height, int radius) {
  const int x = blockIdx.x * kColumns + threadIdx.x;
  const int y = blockIdx.y * kRows + threadIdx.y;
  if (x >= width || y >= height) return;

  float sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    sum += in[min(max(y + dy, 0), height - 1) * width + x];
  }
  out[y * width + x] = sum / (2 * radius + 1);
}
