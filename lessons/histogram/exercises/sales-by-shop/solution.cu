// Sale i brought amounts[i] to the shop shopOf[i]. Adds up each
// shop's sales in `totals`, which starts at zero. The launch gives
// each block one int of shared memory for each shop.

__global__ void addSales(const int* shopOf, const int* amounts, int n,
                         int* totals, int shops) {
  extern __shared__ int copy[];

  for (int shop = threadIdx.x; shop < shops; shop += blockDim.x) {
    copy[shop] = 0;
  }

  // No thread may add to a total that is yet to be cleared.
  __syncthreads();

  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const int threads = gridDim.x * blockDim.x;
  for (int i = id; i < n; i += threads) {
    atomicAdd(&copy[shopOf[i]], amounts[i]);
  }

  // The block's totals are complete only when every thread is done.
  __syncthreads();

  for (int shop = threadIdx.x; shop < shops; shop += blockDim.x) {
    atomicAdd(&totals[shop], copy[shop]);
  }
}
