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

// 1. Write a kernel in which each block writes one partial sum.

int main() {
  int n = 0;
  scanf("%d", &n);
  std::vector<int> values(n);
  for (int& value : values)
    scanf("%d", &value);
  int total = 0;

  // 2. Allocate the device's arrays, and copy the values in.

  // 3. Launch the kernel until only one sum is left.

  // 4. Copy that sum into total, and free the arrays.

  printf("%d\n", total);
  return 0;
}
