// Each block reverses its own slice of blockDim.x floats.

__global__ void reverseSlices(const float* in, float* out) {
  extern __shared__ float slice[];
  const int thread = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + thread;

  __syncthreads();
  slice[thread] = in[i];
  out[i] = slice[blockDim.x - 1 - thread];
}
