// Each thread takes several walks at once, and adds up their ends.
#include "kernels/occupancy/walk.cuh"

template <int Walks>
__device__ void walk(const unsigned* next, unsigned* ends, int hops,
                     BlockStamp* stamps) {
  const unsigned start = clock();
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned threads = gridDim.x * blockDim.x;

  // Once the loops over k are unrolled, each place is a register.
  unsigned place[Walks];
#pragma unroll
  for (int k = 0; k < Walks; ++k) {
    place[k] = (i + k * threads) % kPlaces;
  }

#pragma unroll 1
  for (int hop = 0; hop < hops; ++hop) {
    // No walk needs another's answer, so these loads overlap.
#pragma unroll
    for (int k = 0; k < Walks; ++k) {
      place[k] = next[place[k]];
    }
  }

  unsigned sum = 0;
#pragma unroll
  for (int k = 0; k < Walks; ++k) {
    sum += place[k];
  }
  ends[i] = sum;

  stampThisBlock(stamps, start);
}

__global__ void fourWalks(const unsigned* next, unsigned* ends,
                          int hops, BlockStamp* stamps) {
  walk<4>(next, ends, hops, stamps);
}

__global__ void manyWalks(const unsigned* next, unsigned* ends,
                          int hops, BlockStamp* stamps) {
  walk<64>(next, ends, hops, stamps);
}

// The compiler must leave room for a block of 1,024 threads.
__global__ void __launch_bounds__(1024)
    boundedWalks(const unsigned* next, unsigned* ends, int hops,
                 BlockStamp* stamps) {
  walk<64>(next, ends, hops, stamps);
}
