#include <cstdio>

constexpr int kThreads = 64;

// Each value moves one place to the left.
__global__ void rotate(int* values) {
  __shared__ int tile[kThreads];
  int t = threadIdx.x;
  tile[t] = values[t];
  __syncthreads();  // the next line reads another thread's value
  values[t] = tile[(t + 1) % kThreads];
}

int main() {
  int values[kThreads];
  for (int i = 0; i < kThreads; ++i)
    values[i] = i;

  size_t bytes = sizeof values;
  int* d_values;
  cudaMalloc(&d_values, bytes);
  cudaMemcpy(d_values, values, bytes, cudaMemcpyHostToDevice);
  rotate<<<1, kThreads>>>(d_values);
  cudaMemcpy(values, d_values, bytes, cudaMemcpyDeviceToHost);
  printf("first %d, last %d\n", values[0], values[kThreads - 1]);

  cudaFree(d_values);
  return 0;
}
