// The host asks for this kernel with
//   cuModuleGetFunction(&kernel, module, "squareAll");

__device__ float square(float value) { return value * value; }

extern "C" __global__ void squareAll(float* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    values[i] = square(values[i]);
  }
}
