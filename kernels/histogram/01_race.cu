// Counts how often each byte occurs. It is WRONG, on purpose.
// Set the 256 counts to zero, then launch any number of blocks.
namespace histogram::race {

constexpr unsigned kThreads = 256;

__global__ void tally(const unsigned char* bytes, unsigned size,
                      unsigned* counts) {
  const unsigned index = blockIdx.x * kThreads + threadIdx.x;
  const unsigned stride = gridDim.x * kThreads;

  for (unsigned i = index; i < size; i += stride) {
    // A load, an add and a store. Two threads can load the same
    // count, and then one of their two additions is lost.
    counts[bytes[i]] += 1;
  }
}

}  // namespace histogram::race
