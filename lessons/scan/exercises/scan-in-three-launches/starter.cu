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

// 1. Write the kernels for the three stages.

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> values(n);
  for (int& value : values)
    scanf("%d", &value);
  std::vector<int> sums(n);

  // 2. Allocate the device's arrays, and copy the values in.

  // 3. Launch the three stages.

  // 4. Copy the result back into sums, and free the arrays.

  for (int sum : sums)
    printf("%d\n", sum);
  return 0;
}
