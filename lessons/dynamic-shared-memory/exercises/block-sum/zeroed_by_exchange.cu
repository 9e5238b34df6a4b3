// No barrier between the zeroing and the adds of other warps.

__global__ void blockSum(const unsigned* numbers, unsigned* sums,
                         int n) {
  __shared__ unsigned total;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) atomicExch(&total, 0);
  if (i < n) atomicAdd(&total, numbers[i]);
  __syncthreads();
  if (threadIdx.x == 0) sums[blockIdx.x] = total;
}
