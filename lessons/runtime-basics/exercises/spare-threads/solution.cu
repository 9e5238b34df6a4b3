// c = a - b, one element a thread.

__global__ void subtract(const float* a, const float* b, float* c,
                         int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    c[i] = a[i] - b[i];
  }
}
