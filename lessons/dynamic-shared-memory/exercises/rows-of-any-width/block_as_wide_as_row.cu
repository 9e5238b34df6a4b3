#include <cstdio>
#include <vector>

__global__ void addNeighbours(int* table, int width) {
  extern __shared__ int old[];
  int* row = table + blockIdx.x * width;

  for (int x = threadIdx.x; x < width; x += blockDim.x)
    old[x] = row[x];
  __syncthreads();

  for (int x = threadIdx.x; x < width; x += blockDim.x) {
    int left = x > 0 ? old[x - 1] : 0;
    int right = x < width - 1 ? old[x + 1] : 0;
    row[x] = left + old[x] + right;
  }
}

int main() {
  int width = 0, height = 0;
  scanf("%d %d", &width, &height);
  std::vector<int> table(width * height);
  for (int& value : table)
    scanf("%d", &value);

  size_t bytes = width * height * sizeof(int);
  int* d_table;
  cudaMalloc(&d_table, bytes);
  cudaMemcpy(d_table, table.data(), bytes, cudaMemcpyHostToDevice);

  int block = width;
  size_t sharedBytes = width * sizeof(int);
  addNeighbours<<<height, block, sharedBytes>>>(d_table, width);

  cudaMemcpy(table.data(), d_table, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_table);

  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      printf("%d ", table[y * width + x]);
    printf("\n");
  }
  return 0;
}
