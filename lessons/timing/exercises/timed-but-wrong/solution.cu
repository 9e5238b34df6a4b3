#include <cstdio>
#include <vector>

__global__ void square(int* values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = values[i] * values[i];
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> numbers(n), squares(n);
  for (int& value : numbers)
    scanf("%d", &value);

  size_t bytes = n * sizeof(int);
  int* d_values;
  cudaMalloc(&d_values, bytes);
  cudaMemcpy(d_values, numbers.data(), bytes, cudaMemcpyHostToDevice);

  int block = 256;
  int grid = (n + block - 1) / block;
  square<<<grid, block>>>(d_values, n);  // warm-up
  cudaMemcpy(d_values, numbers.data(), bytes, cudaMemcpyHostToDevice);

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  square<<<grid, block>>>(d_values, n);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);

  float milliseconds = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  fprintf(stderr, "The kernel took %.4f ms\n", milliseconds);

  cudaMemcpy(squares.data(), d_values, bytes, cudaMemcpyDeviceToHost);

  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  cudaFree(d_values);

  for (int value : squares)
    printf("%d\n", value);
  return 0;
}
