#include <cstdio>
#include <vector>

__global__ void square(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

int main() {
  int n = 1000;
  size_t bytes = n * sizeof(float);
  std::vector<float> in(n), out(n);
  for (int i = 0; i < n; ++i)
    in[i] = i;

  float *d_in, *d_out;
  cudaMalloc(&d_in, bytes);
  cudaMalloc(&d_out, bytes);
  cudaMemcpy(d_in, in.data(), bytes, cudaMemcpyHostToDevice);

  int block = 256;
  square<<<(n + block - 1) / block, block>>>(d_in, d_out, n);

  cudaMemcpy(out.data(), d_out, bytes, cudaMemcpyDeviceToHost);
  printf("%g squared is %g\n", in[n - 1], out[n - 1]);

  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
