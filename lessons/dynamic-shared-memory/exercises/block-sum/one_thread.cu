// Right, but one thread does all the work.

__global__ void blockSum(const unsigned* numbers, unsigned* sums,
                         int n) {
  if (threadIdx.x > 0) return;
  const int start = blockIdx.x * blockDim.x;
  unsigned sum = 0;
  for (int i = start; i < n && i < start + blockDim.x; ++i) {
    sum += numbers[i];
  }
  sums[blockIdx.x] = sum;
}
