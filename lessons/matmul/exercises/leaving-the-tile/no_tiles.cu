// C = A x B. A is rows x inner, B is inner x columns.

constexpr int kTile = 8;

__global__ void multiply(const float* a, const float* b, float* c,
                         int rows, int inner, int columns) {
  const int y = threadIdx.y;
  const int x = threadIdx.x;
  const int row = blockIdx.y * kTile + y;
  const int column = blockIdx.x * kTile + x;
  if (row >= rows || column >= columns) return;

  float sum = 0;
  for (int k = 0; k < inner; ++k) {
    sum += a[row * inner + k] * b[k * columns + column];
  }
  c[row * columns + column] = sum;
}
