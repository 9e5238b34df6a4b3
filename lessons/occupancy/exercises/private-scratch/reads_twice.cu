// A table has 8 rows of n numbers. Each thread takes a column, and
// subtracts the column's smallest number from all eight.

__global__ void aboveLowest(const unsigned* table, unsigned* out,
                            int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  unsigned lowest = ~0U;
  for (int row = 0; row < 8; ++row) {
    lowest = min(lowest, table[row * n + i]);
  }
  for (int row = 0; row < 8; ++row) {
    out[row * n + i] = table[row * n + i] - lowest;
  }
}
