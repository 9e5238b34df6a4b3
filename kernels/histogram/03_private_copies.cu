// Each block counts in a copy of its own, in shared memory, and
// adds that to the global counts once, at the end.
// Set the 256 counts to zero, then launch any number of blocks.
namespace histogram::private_copies {

constexpr unsigned kThreads = 256;
constexpr unsigned kBins = 256;

__global__ void tally(const unsigned char* bytes, unsigned size,
                      unsigned* counts) {
  __shared__ unsigned copy[kBins];
  for (unsigned bin = threadIdx.x; bin < kBins; bin += kThreads) {
    copy[bin] = 0;
  }

  // No thread may count in a bin that is yet to be cleared.
  __syncthreads();

  const unsigned index = blockIdx.x * kThreads + threadIdx.x;
  const unsigned stride = gridDim.x * kThreads;
  for (unsigned i = index; i < size; i += stride) {
    atomicAdd(&copy[bytes[i]], 1);
  }

  // The block's counts are complete only when every thread is done.
  __syncthreads();

  for (unsigned bin = threadIdx.x; bin < kBins; bin += kThreads) {
    atomicAdd(&counts[bin], copy[bin]);
  }
}

}  // namespace histogram::private_copies
