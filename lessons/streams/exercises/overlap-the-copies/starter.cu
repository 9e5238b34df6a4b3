#include <algorithm>
#include <cstdio>

const int kBlock = 256;

__global__ void scramble(const unsigned* in, unsigned* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i] + 1;
}

void makeInput(unsigned* in, int n, unsigned seed) {
  for (int i = 0; i < n; ++i) {
    in[i] = seed;
    seed = 5 * seed + 1;
  }
}

void printSummary(const unsigned* out, int n) {
  unsigned checksum = 0;
  for (int i = 0; i < n; ++i)
    checksum = 31 * checksum + out[i];
  printf("first %u\n", out[0]);
  printf("last %u\n", out[n - 1]);
  printf("checksum %u\n", checksum);
}

int main() {
  int n = 0;
  unsigned seed = 0;
  scanf("%d %u", &n, &seed);

  size_t bytes = n * sizeof(unsigned);
  unsigned* h_in = new unsigned[n];
  unsigned* h_out = new unsigned[n];
  unsigned *d_in, *d_out;
  cudaMalloc(&d_in, bytes);
  cudaMalloc(&d_out, bytes);
  makeInput(h_in, n, seed);

  cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice);
  int grid = (n + kBlock - 1) / kBlock;
  scramble<<<grid, kBlock>>>(d_in, d_out, n);
  cudaMemcpy(h_out, d_out, bytes, cudaMemcpyDeviceToHost);

  printSummary(h_out, n);

  cudaFree(d_in);
  cudaFree(d_out);
  delete[] h_in;
  delete[] h_out;
  return 0;
}
