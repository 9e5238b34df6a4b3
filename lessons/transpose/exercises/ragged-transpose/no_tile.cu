// Transposes a matrix of rows x columns. A block of 32 x 4 threads
// takes a tile of 32 x 32.

__global__ void flip(const float* in, float* out, int rows,
                     int columns) {
  const int top = blockIdx.y * 32;
  const int left = blockIdx.x * 32;
  const int x = threadIdx.x;

  for (int y = threadIdx.y; y < 32; y += 4) {
    if (left + y < columns && top + x < rows) {
      out[(left + y) * rows + top + x] =
          in[(top + x) * columns + left + y];
    }
  }
}
