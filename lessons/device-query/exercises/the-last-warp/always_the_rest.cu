// Each thread writes how many threads its warp really has.

__global__ void countWarpMates(unsigned* sizes) {
  const unsigned me = threadIdx.x;
  const bool inLastWarp = me / 32 == (blockDim.x - 1) / 32;
  sizes[me] = inLastWarp ? blockDim.x % 32 : 32;
}
