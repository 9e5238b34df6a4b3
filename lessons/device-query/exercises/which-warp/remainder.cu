// Each thread of one block writes down the number of its warp.

__global__ void whichWarp(unsigned* warps) {
  const unsigned me = threadIdx.x;
  warps[me] = me % 32;
}
