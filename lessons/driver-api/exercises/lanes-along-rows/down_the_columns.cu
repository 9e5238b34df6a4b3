// Right, but a warp is still spread over 32 rows.

extern "C" __global__ void multiply(const float* a, const float* b,
                                    float* c, int rows, int inner,
                                    int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int id = y * gridDim.x * blockDim.x + x;
  if (id >= rows * columns) return;
  const int row = id % rows;
  const int column = id / rows;

  float sum = 0;
  for (int k = 0; k < inner; ++k) {
    sum += a[row * inner + k] * b[k * columns + column];
  }
  c[row * columns + column] = sum;
}
