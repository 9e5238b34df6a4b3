// The barrier waits for the threads, but not for their copies.
#include <cuda_pipeline.h>

__global__ void reverseSlices(const float* in, float* out) {
  extern __shared__ float slice[];
  const int thread = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + thread;
  __pipeline_memcpy_async(&slice[thread], &in[i], 4);
  __pipeline_commit();
  __syncthreads();
  out[i] = slice[blockDim.x - 1 - thread];
}
