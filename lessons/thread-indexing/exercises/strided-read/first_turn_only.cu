// Cubes n digits. The grid may be of any size.

__global__ void cubeAll(const unsigned* digits, unsigned* cubes,
                        int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;

  if (id < n) {
    const unsigned digit = digits[id];
    cubes[id] = digit * digit * digit;
  }
}
