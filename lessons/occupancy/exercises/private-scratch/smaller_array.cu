// A table has 8 rows of n numbers. Each thread takes a column, and
// subtracts the column's smallest number from all eight.

__global__ void aboveLowest(const unsigned* table, unsigned* out,
                            int n) {
  __shared__ unsigned kept[8][128];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  unsigned lowest = ~0U;
  for (int row = 0; row < 8; ++row) {
    kept[row][threadIdx.x] = table[row * n + i];
    lowest = min(lowest, kept[row][threadIdx.x]);
  }
  for (int row = 0; row < 8; ++row) {
    out[row * n + i] = kept[row][threadIdx.x] - lowest;
  }
}
