#include <cstdio>
#include <vector>

__global__ void timesTable(int* table, int rows, int columns) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && column < columns)
    table[row * columns + column] = (row + 1) * (column + 1);
}

int main() {
  int rows = 6, columns = 10;
  size_t bytes = sizeof(int) * rows * columns;
  int* d_table;
  cudaMalloc(&d_table, bytes);

  dim3 block(32, 4);
  dim3 grid((columns + block.x - 1) / block.x,
            (rows + block.y - 1) / block.y);
  timesTable<<<grid, block>>>(d_table, rows, columns);

  std::vector<int> table(rows * columns);
  cudaMemcpy(table.data(), d_table, bytes, cudaMemcpyDeviceToHost);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      printf("%4d", table[row * columns + column]);
    printf("\n");
  }

  cudaFree(d_table);
  return 0;
}
