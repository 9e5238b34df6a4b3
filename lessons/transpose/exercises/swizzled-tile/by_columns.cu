// Transposes a matrix of rows x columns. A block of 32 x 4 threads
// takes a tile, and is launched with exactly 48 KiB to hold it.
constexpr int kHeight = 96;
constexpr int kWidth = 128;

// Which word of the tile holds its element in row y and column x.
__device__ int place(int y, int x) { return x * kHeight + y; }

__global__ void flip(const float* in, float* out, int rows,
                     int columns) {
  extern __shared__ float tile[];
  const int top = blockIdx.y * kHeight;
  const int left = blockIdx.x * kWidth;
  const int height = min(kHeight, rows - top);
  const int width = min(kWidth, columns - left);

  for (int y = threadIdx.y; y < height; y += 4) {
    for (int x = threadIdx.x; x < width; x += 32) {
      tile[place(y, x)] = in[(top + y) * columns + left + x];
    }
  }
  __syncthreads();

  for (int x = threadIdx.y; x < width; x += 4) {
    for (int y = threadIdx.x; y < height; y += 32) {
      out[(left + x) * rows + top + y] = tile[place(y, x)];
    }
  }
}
