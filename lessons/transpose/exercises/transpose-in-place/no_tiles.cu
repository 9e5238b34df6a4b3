// Transposes a matrix of n x n where it lies. There is a block of
// 32 x 4 threads for each tile of 32 x 32.

__global__ void flipInPlace(float* matrix, int n) {
  const int top = blockIdx.y * 32;
  const int left = blockIdx.x * 32;
  const int column = left + threadIdx.x;

  for (int row = top + threadIdx.y; row < top + 32; row += 4) {
    if (row < column && column < n) {
      const float kept = matrix[row * n + column];
      matrix[row * n + column] = matrix[column * n + row];
      matrix[column * n + row] = kept;
    }
  }
}
