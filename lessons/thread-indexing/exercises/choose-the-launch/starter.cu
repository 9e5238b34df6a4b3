// One thread runs this first. It chooses the launch of toKelvin.
__global__ void chooseLaunch(dim3* grid, dim3* block, int width,
                             int height) {
  // 1. Choose a block, and a grid that covers the whole map.
  *block = dim3(1, 1);
  *grid = dim3(1, 1);
}

// Both arrays are stored row after row.
__global__ void toKelvin(const double* celsius, double* kelvin,
                         int width, int height) {
  // 2. Find this thread's column and row, and convert that value.
  kelvin[0] = celsius[0] + 273.15;
}
