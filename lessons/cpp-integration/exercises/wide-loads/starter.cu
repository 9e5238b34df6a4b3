// out = -in, four floats a thread. n need not be a multiple of 4.
// Both arrays come straight from cudaMalloc.

__global__ void negate(const float* in, float* out, int n) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const int first = 4 * thread;
  for (int i = first; i < first + 4 && i < n; ++i) {
    out[i] = -in[i];
  }
}
