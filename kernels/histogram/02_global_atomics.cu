// Counts how often each byte occurs, and loses nothing.
// Set the 256 counts to zero, then launch any number of blocks.
namespace histogram::global_atomics {

constexpr unsigned kThreads = 256;

__global__ void tally(const unsigned char* bytes, unsigned size,
                      unsigned* counts) {
  const unsigned index = blockIdx.x * kThreads + threadIdx.x;
  const unsigned stride = gridDim.x * kThreads;

  for (unsigned i = index; i < size; i += stride) {
    // Nothing can come between this load and its store. The price
    // is that all the card's threads queue for 256 counts.
    atomicAdd(&counts[bytes[i]], 1);
  }
}

}  // namespace histogram::global_atomics
