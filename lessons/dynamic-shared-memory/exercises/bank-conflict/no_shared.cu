// No bank conflicts, but every read of global memory is strided.

__global__ void sumRows(const unsigned* table, unsigned* sums,
                        int rows) {
  const int row = blockIdx.x * 32 + threadIdx.x;
  if (row >= rows) return;
  unsigned sum = 0;
  for (int column = 0; column < 32; ++column) {
    sum += table[row * 32 + column];
  }
  sums[row] = sum;
}
