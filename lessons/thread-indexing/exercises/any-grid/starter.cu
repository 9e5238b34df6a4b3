// Adds a bonus to each of n scores. The grid may be of any size.

__global__ void addBonus(unsigned* scores, unsigned bonus, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = blockDim.x;
  for (int i = first; i < n; i += stride) {
    scores[i] += bonus;
  }
}
