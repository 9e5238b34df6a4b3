// Transposes a matrix of n x n where it lies. There is a block of
// 32 x 4 threads for each tile of 32 x 32.

__global__ void flipInPlace(float* matrix, int n) {
  __shared__ float own[32][33];
  __shared__ float mirror[32][33];
  const int top = blockIdx.y * 32;
  const int left = blockIdx.x * 32;
  const int x = threadIdx.x;

  // The block above the diagonal does the work of both.
  if (top > left) return;

  for (int y = threadIdx.y; y < 32; y += 4) {
    if (top + y < n && left + x < n) {
      own[y][x] = matrix[(top + y) * n + left + x];
    }
    if (left + y < n && top + x < n) {
      mirror[y][x] = matrix[(left + y) * n + top + x];
    }
  }

  // Nothing is overwritten until both tiles are safe.
  __syncthreads();

  for (int y = threadIdx.y; y < 32; y += 4) {
    if (top + y < n && left + x < n) {
      matrix[(top + y) * n + left + x] = mirror[x][y];
    }
    if (left + y < n && top + x < n) {
      matrix[(left + y) * n + top + x] = own[x][y];
    }
  }
}
