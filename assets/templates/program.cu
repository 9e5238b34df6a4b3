#include <cstdio>

__global__ void kernel() {
  // Each thread runs this code.
}

int main() {
  kernel<<<1, 32>>>();
  cudaDeviceSynchronize();
  return 0;
}
