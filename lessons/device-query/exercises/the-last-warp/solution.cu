// Each thread writes how many threads its warp really has.

__global__ void countWarpMates(unsigned* sizes) {
  const unsigned me = threadIdx.x;
  const unsigned first = me / 32 * 32;
  const unsigned left = blockDim.x - first;
  sizes[me] = left < 32 ? left : 32;
}
