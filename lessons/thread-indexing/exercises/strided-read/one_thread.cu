// Cubes n digits. The grid may be of any size.

__global__ void cubeAll(const unsigned* digits, unsigned* cubes,
                        int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id > 0) return;

  for (int i = 0; i < n; ++i) {
    const unsigned digit = digits[i];
    cubes[i] = digit * digit * digit;
  }
}
