// Turns n points, stored x y z x y z ..., into three runs of n:
// every x, then every y, then every z.

__global__ void splitPoints(const float* points, float* runs, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  // TODO: move the three members of point i.
}
