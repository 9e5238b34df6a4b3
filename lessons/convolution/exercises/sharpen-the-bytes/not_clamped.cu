// The host fills this before each launch, row after row.
__constant__ int weights[9];

__global__ void sharpen(const unsigned char* in, unsigned char* out,
                        int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      int column = min(max(x + dx, 0), width - 1);
      int row = min(max(y + dy, 0), height - 1);
      int k = (dy + 1) * 3 + (dx + 1);
      sum += weights[k] * in[row * width + column];
    }
  }
  out[y * width + x] = sum;
}
