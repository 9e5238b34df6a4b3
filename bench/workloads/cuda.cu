// The benchmark's kernels for Warpbook. opencl.cpp has the same two for PoCL.
#include "workload.hpp"

__global__ void add(const float* left, const float* right, float* result, int size) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < size) result[index] = left[index] + right[index];
}

__global__ void matmul(const float* left, const float* right, float* result, int size) {
  __shared__ float leftTile[kTile][kTile];
  __shared__ float rightTile[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int column = blockIdx.x * kTile + x;
  const int row = blockIdx.y * kTile + y;
  float sum = 0;
  for (int start = 0; start < size; start += kTile) {
    leftTile[y][x] = left[row * size + start + x];
    rightTile[y][x] = right[(start + y) * size + column];
    __syncthreads();
    for (int step = 0; step < kTile; ++step) {
      sum += leftTile[y][step] * rightTile[step][x];
    }
    __syncthreads();
  }
  result[row * size + column] = sum;
}

void check(cudaError_t status) {
  if (status != cudaSuccess) fail(cudaGetErrorName(status));
}

float* upload(const std::vector<float>& values) {
  float* copy = nullptr;
  check(cudaMalloc(&copy, values.size() * sizeof(float)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return copy;
}

int main(int count, char** arguments) {
  Workload work(count, arguments);
  float* const left = upload(work.left);
  float* const right = upload(work.right);
  float* const result = upload(work.result);
  const auto kernel = work.adds ? add : matmul;
  const dim3 block = work.adds ? dim3(kAddThreads) : dim3(kTile, kTile);
  const dim3 grid(work.size / block.x, work.adds ? 1 : work.size / block.y);

  // Loads the module before the clock starts, as clBuildProgram does on the other side.
  cudaFuncAttributes attributes;
  check(cudaFuncGetAttributes(&attributes, kernel));
  check(cudaDeviceSynchronize());
  work.time([&] {
    kernel<<<grid, block>>>(left, right, result, work.size);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
  });

  check(cudaMemcpy(work.result.data(), result, work.bytes(), cudaMemcpyDeviceToHost));
  for (float* buffer : {left, right, result}) {
    check(cudaFree(buffer));
  }
  work.verifyAndReport();
}
