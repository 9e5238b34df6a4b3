// Counts n people by age: counts[0] is for ages 0 to 9, counts[1]
// for 10 to 19, and so on. The counts start at zero.

__global__ void countAges(const int* ages, int n, unsigned* counts) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  // TODO: count person i.
}
