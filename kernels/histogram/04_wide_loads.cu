// A thread loads 16 bytes at a time. With one, too few were on
// their way to keep the memory busy.
// Set the 256 counts to zero, then launch any number of blocks.
namespace histogram::wide_loads {

constexpr unsigned kThreads = 1024;
constexpr unsigned kBins = 256;

// A uint4 must lie at a multiple of 16 bytes, so `bytes` must.
// What cudaMalloc returns always does.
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
  const auto* quads = reinterpret_cast<const uint4*>(bytes);
  for (unsigned i = index; i < size / 16; i += stride) {
    const uint4 quad = quads[i];
    const unsigned words[] = {quad.x, quad.y, quad.z, quad.w};
    for (const unsigned word : words) {
      for (unsigned shift = 0; shift < 32; shift += 8) {
        atomicAdd(&copy[(word >> shift) & 255], 1);
      }
    }
  }

  // Up to 15 bytes are left after the last whole load.
  if (index < size % 16) {
    atomicAdd(&copy[bytes[size - 1 - index]], 1);
  }

  // The block's counts are complete only when every thread is done.
  __syncthreads();

  for (unsigned bin = threadIdx.x; bin < kBins; bin += kThreads) {
    atomicAdd(&counts[bin], copy[bin]);
  }
}

}  // namespace histogram::wide_loads
