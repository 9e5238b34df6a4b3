// Transposes a matrix of rows x columns. A block of 32 x 4 threads
// takes a tile of 32 x 32.

__global__ void flip(const float* in, float* out, int rows,
                     int columns) {
  __shared__ float tile[32][33];
  const int top = blockIdx.y * 32;
  const int left = blockIdx.x * 32;
  const int x = threadIdx.x;

  for (int y = threadIdx.y; y < 32; y += 4) {
    if (top + y < rows && left + x < columns) {
      tile[y][x] = in[(top + y) * columns + left + x];
    }
  }
  __syncthreads();

  for (int y = threadIdx.y; y < 32; y += 4) {
    if ((left + y) * rows + top + x < rows * columns) {
      out[(left + y) * rows + top + x] = tile[x][y];
    }
  }
}
