// A kernel with a variable that the host sets. Only its debug PTX reads `values[past]`.
__constant__ float weight;

__global__ void weigh(float* values, int past) {
  [[maybe_unused]] const float unused = values[past];
  values[threadIdx.x] *= weight;
}
