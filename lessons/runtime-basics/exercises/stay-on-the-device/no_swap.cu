#include <cstdio>
#include <vector>

__global__ void addLeft(const int* in, int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    int left = i > 0 ? in[i - 1] : 0;
    out[i] = (left + in[i]) % 1000;
  }
}

int main() {
  int n = 0, steps = 0;
  scanf("%d %d", &n, &steps);
  std::vector<int> values(n);
  for (int& value : values)
    scanf("%d", &value);

  size_t bytes = n * sizeof(int);
  int *d_in, *d_out;
  cudaMalloc(&d_in, bytes);
  cudaMalloc(&d_out, bytes);

  int block = 256;
  int grid = (n + block - 1) / block;
  cudaMemcpy(d_in, values.data(), bytes, cudaMemcpyHostToDevice);
  for (int step = 0; step < steps; ++step)
    addLeft<<<grid, block>>>(d_in, d_out, n);
  cudaMemcpy(values.data(), d_out, bytes, cudaMemcpyDeviceToHost);

  cudaFree(d_in);
  cudaFree(d_out);

  for (int value : values)
    printf("%d\n", value);
  return 0;
}
