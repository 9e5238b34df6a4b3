#include <algorithm>
#include <cstdio>
#include <vector>

const int kChunk = 100;  // the most steps in one launch

__device__ int nextValue(int value, int step) {
  return (3 * value + step) % 101;
}

__global__ void advance(int* values, int* totals, int n, int first,
                        int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  int value = values[i];
  int total = totals[i];
  for (int step = first; step < first + count; ++step) {
    value = nextValue(value, step);
    total += value;
  }
  values[i] = value;
  totals[i] = total;
}

int main() {
  int n = 0, steps = 0;
  scanf("%d %d", &n, &steps);
  std::vector<int> values(n), totals(n);
  for (int& value : values)
    scanf("%d", &value);

  size_t bytes = n * sizeof(int);
  int *d_values, *d_totals;
  cudaMalloc(&d_values, bytes);
  cudaMalloc(&d_totals, bytes);
  int* h_values = values.data();
  cudaMemset(d_totals, 0, bytes);

  int block = 256;
  int grid = (n + block - 1) / block;
  for (int first = 0; first < steps; first += kChunk) {
    int count = std::min(kChunk, steps - first);
    cudaMemcpy(d_values, h_values, bytes, cudaMemcpyHostToDevice);
    advance<<<grid, block>>>(d_values, d_totals, n, first, count);
    cudaDeviceSynchronize();
    cudaMemcpy(h_values, d_values, bytes, cudaMemcpyDeviceToHost);
  }

  cudaMemcpy(totals.data(), d_totals, bytes, cudaMemcpyDeviceToHost);

  cudaFree(d_values);
  cudaFree(d_totals);

  for (int total : totals)
    printf("%d\n", total);
  return 0;
}
