#include <cstdio>
#include <vector>

constexpr int kThreads = 256;

// All 256 threads of a block call this. Each gets the sum of the
// block's values, up to and including its own.
__device__ int blockScan(int value) {
  __shared__ int partial[kThreads];
  int thread = threadIdx.x;
  partial[thread] = value;
  for (int gap = 1; gap < kThreads; gap *= 2) {
    __syncthreads();
    int left = thread >= gap ? partial[thread - gap] : 0;
    __syncthreads();
    partial[thread] += left;
  }
  return partial[thread];
}

__global__ void scanEach(const int* values, int n, int* sums,
                         int* totals) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = blockScan(i < n ? values[i] : 0);
  if (i < n) sums[i] = sum;
  if (threadIdx.x == kThreads - 1) totals[blockIdx.x] = sum;
}

__global__ void scanTotals(int* totals, int tiles) {
  int i = threadIdx.x;
  int sum = blockScan(i < tiles ? totals[i] : 0);
  if (i < tiles) totals[i] = sum;
}

__global__ void addEarlier(int* sums, int n, const int* totals) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x > 0 && i < n) sums[i] += totals[blockIdx.x - 1];
}

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> values(n);
  for (int& value : values)
    scanf("%d", &value);
  std::vector<int> sums(n);

  int tiles = (n + kThreads - 1) / kThreads;
  size_t bytes = n * sizeof(int);
  size_t totalBytes = tiles * sizeof(int);
  int *d_values, *d_sums, *d_totals;
  cudaMalloc(&d_values, bytes);
  cudaMalloc(&d_sums, bytes);
  cudaMalloc(&d_totals, totalBytes);
  cudaMemcpy(d_values, values.data(), bytes, cudaMemcpyHostToDevice);

  scanEach<<<tiles, kThreads>>>(d_values, n, d_sums, d_totals);
  scanTotals<<<1, kThreads>>>(d_totals, tiles);
  addEarlier<<<tiles, kThreads>>>(d_sums, n, d_totals);

  cudaMemcpy(sums.data(), d_sums, bytes, cudaMemcpyDeviceToHost);

  cudaFree(d_values);
  cudaFree(d_sums);
  cudaFree(d_totals);

  for (int sum : sums)
    printf("%d\n", sum);
  return 0;
}
