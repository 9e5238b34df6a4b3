// Adds `rise` to one chunk of the n prices. Every chunk has `size`
// prices, but for the last, which has what is left.

__global__ void raisePrices(float* prices, int n, int chunk, int size,
                            float rise) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int i = chunk * size + t;

  if (t < size) {
    prices[i] += rise;
  }
}
