#include <cstdio>
#include <vector>

constexpr int kThreads = 256;

// All 256 threads of a block call this. Thread 0 gets their sum.
__device__ int blockSum(int value) {
  __shared__ int partial[kThreads];
  int thread = threadIdx.x;
  partial[thread] = value;
  for (int gap = kThreads / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (thread < gap) partial[thread] += partial[thread + gap];
  }
  return partial[thread];
}

__global__ void addUp(const int* values, int n, int* sums) {
  int first = blockIdx.x * blockDim.x + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  int sum = 0;
  for (int i = first; i < n; i += stride)
    sum += values[i];

  sum = blockSum(sum);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> values(n);
  for (int& value : values)
    scanf("%d", &value);
  int total = 0;

  int grid = (n + 8 * kThreads - 1) / (8 * kThreads);
  size_t bytes = n * sizeof(int);
  int *d_values, *d_sums, *d_total;
  cudaMalloc(&d_values, bytes);
  cudaMalloc(&d_sums, grid * sizeof(int));
  cudaMalloc(&d_total, sizeof(int));
  cudaMemcpy(d_values, values.data(), bytes, cudaMemcpyHostToDevice);

  addUp<<<grid, kThreads>>>(d_values, n, d_sums);
  addUp<<<1, kThreads>>>(d_sums, grid, d_total);

  cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost);

  cudaFree(d_values);
  cudaFree(d_sums);
  cudaFree(d_total);

  printf("%d\n", total);
  return 0;
}
