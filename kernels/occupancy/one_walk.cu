// Each thread walks through a table in which every entry says
// where to go next. It does almost nothing but wait for memory.
#include "kernels/occupancy/walk.cuh"

__global__ void singleWalk(const unsigned* next, unsigned* ends,
                           int hops, BlockStamp* stamps) {
  const unsigned start = clock();
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;

  unsigned place = i % kPlaces;
  for (int hop = 0; hop < hops; ++hop) {
    // This load cannot start until the last one has come back.
    place = next[place];
  }
  ends[i] = place;

  stampThisBlock(stamps, start);
}
