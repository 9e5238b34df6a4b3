// The block keeps 32 copies, one for each lane and each in a bank
// of its own. Whatever the bytes are, the lanes of a warp never
// wait for the same bank.
// Set the 256 counts to zero, then launch any number of blocks.
namespace histogram::lane_copies {

constexpr unsigned kThreads = 1024;
constexpr unsigned kBins = 256;

// A uint4 must lie at a multiple of 16 bytes, so `bytes` must.
// What cudaMalloc returns always does.
__global__ void tally(const unsigned char* bytes, unsigned size,
                      unsigned* counts) {
  __shared__ unsigned copy[kBins][32];
  const unsigned lane = threadIdx.x % 32;
  const unsigned warp = threadIdx.x / 32;
  for (unsigned bin = warp; bin < kBins; bin += kThreads / 32) {
    copy[bin][lane] = 0;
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
        atomicAdd(&copy[(word >> shift) & 255][lane], 1);
      }
    }
  }

  // Up to 15 bytes are left after the last whole load.
  if (index < size % 16) {
    atomicAdd(&copy[bytes[size - 1 - index]][lane], 1);
  }

  // The block's counts are complete only when every thread is done.
  __syncthreads();

  for (unsigned bin = threadIdx.x; bin < kBins; bin += kThreads) {
    // Each lane starts at its own copy, so again no two share a bank.
    // Unrolled in full, this would take registers enough to keep a
    // second block off the multiprocessor.
    unsigned total = 0;
#pragma unroll 4
    for (unsigned step = 0; step < 32; ++step) {
      total += copy[bin][(lane + step) % 32];
    }
    atomicAdd(&counts[bin], total);
  }
}

}  // namespace histogram::lane_copies
