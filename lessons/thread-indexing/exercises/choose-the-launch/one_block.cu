// One thread runs this first. It chooses the launch of toKelvin.
__global__ void chooseLaunch(dim3* grid, dim3* block, int width,
                             int height) {
  *block = dim3(width, height);
  *grid = dim3(1, 1);
}

// Both arrays are stored row after row.
__global__ void toKelvin(const double* celsius, double* kelvin,
                         int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    int i = y * width + x;
    kelvin[i] = celsius[i] + 273.15;
  }
}
