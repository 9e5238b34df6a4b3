#include <cstdio>
#include <vector>

__global__ void add(const int* a, const int* b, int* sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sums[i] = a[i] + b[i];
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> a(n), b(n), sums(n);
  for (int& value : a)
    scanf("%d", &value);
  for (int& value : b)
    scanf("%d", &value);

  size_t bytes = n * sizeof(int);
  int *d_a, *d_b, *d_sums;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_sums, bytes);

  cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);

  int block = 256;
  int grid = (n + block - 1) / block;
  add<<<grid, block>>>(d_a, d_b, d_sums, n);

  cudaMemcpy(sums.data(), d_sums, bytes, cudaMemcpyDeviceToHost);

  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_sums);

  for (int sum : sums)
    printf("%d\n", sum);
  return 0;
}
