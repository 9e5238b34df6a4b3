// The dot product of a and b, on a grid of any size. Each block
// writes the sum of the products that its threads stride over.
// The block is a multiple of 32.

__global__ void dot(const int* a, const int* b, int* sums, int n) {
  if (threadIdx.x == 0) sums[blockIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += gridDim.x * blockDim.x) {
    atomicAdd(&sums[blockIdx.x], a[i] * b[i]);
  }
}
