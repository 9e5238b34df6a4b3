// A fence makes nobody wait for the zero.

__global__ void blockSum(const unsigned* numbers, unsigned* sums,
                         int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = 0;
    __threadfence();
  }
  if (i < n) atomicAdd(&sums[blockIdx.x], numbers[i]);
}
