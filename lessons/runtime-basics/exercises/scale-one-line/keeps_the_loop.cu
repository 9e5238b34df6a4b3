// out = factor * in, one element a thread.

__global__ void scale(const float* in, float* out, float factor,
                      int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    for (int k = 0; k < n; ++k) {
      out[k] = factor * in[k];
    }
  }
}
