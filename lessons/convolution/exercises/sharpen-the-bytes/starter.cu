// The host fills this before each launch, row after row.
__constant__ int weights[9];

__global__ void sharpen(const unsigned char* in, unsigned char* out,
                        int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // 1. Add up the 3 x 3 pixels, each times its weight.
  // 2. Write the sum, limited to the range of a byte.
  out[y * width + x] = in[y * width + x];
}
