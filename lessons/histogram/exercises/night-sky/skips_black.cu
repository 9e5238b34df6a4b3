// Counts the n pixels of a night sky in 256 bins, which start at
// zero. About nine pixels in ten are black, with the value 0.

__global__ void countSky(const unsigned char* pixels, int n,
                         unsigned* counts) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;

  for (int i = id; i < n; i += threads) {
    if (pixels[i] != 0) atomicAdd(&counts[pixels[i]], 1);
  }
}
