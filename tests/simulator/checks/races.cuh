// Races, and what __syncthreads and __syncwarp settle.

TRIAL(neighbourInWarp, 1, 32) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 1;  // finds race
  data[threadIdx.x] = tile[threadIdx.x ^ 1];
}

TRIAL(neighbourAfterSyncwarp, 1, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  __syncwarp();
  assert(tile[threadIdx.x ^ 1] == (threadIdx.x ^ 1));
}

TRIAL(otherWarpAfterSyncwarp, 1, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;  // finds race
  __syncwarp();
  data[threadIdx.x] = tile[threadIdx.x ^ 32];
}

TRIAL(otherHalfAfterSyncwarp, 1, 32) {
  const int seen = data[0];  // finds race
  __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
  if (threadIdx.x == 0) data[0] = seen + 1;
}

TRIAL(syncwarpsChain, 1, 3) {
  if (threadIdx.x == 0) data[0] = 7;
  if (threadIdx.x < 2) __syncwarp(3);
  if (threadIdx.x > 0) __syncwarp(6);
  if (threadIdx.x == 2) assert(data[0] == 7);
}

TRIAL(tileOverwrittenTooSoon, 1, 64) {
  __shared__ int tile[64];
  int sum = 0;
  for (int turn = 0; turn < 2; ++turn) {
    tile[threadIdx.x] = data[turn * 64 + threadIdx.x];  // finds race
    __syncthreads();
    sum += tile[63 - threadIdx.x];
  }
  blank[threadIdx.x] = sum;
}

TRIAL(shiftInPlaceAcrossBlocks, 2, 32) {
  const int next = data[globalIndex() + 1];  // finds race
  __syncthreads();
  data[globalIndex()] = next;
}

TRIAL(everyBlockWritesItsOwnNumber, 4, 1) {
  blank[0] = blockIdx.x;  // finds race
}

TRIAL(allWriteOneValue, 4, 64) {
  blank[0] = 1;  // warns race
}

TRIAL(allWriteOneValueAndTheLastReadsIt, 1, 64) {
  blank[0] = 1;
  if (threadIdx.x == 63) data[0] = blank[0];  // finds race
}

TRIAL(neighbouringBytes, 2, 64) { reinterpret_cast<char*>(data)[globalIndex()] += 1; }

TRIAL(aByteOfAnotherThreadsVector, 1, 2) {
  if (threadIdx.x == 0) *reinterpret_cast<int4*>(data) = {1, 2, 3, 4};  // finds race
  if (threadIdx.x == 1) blank[0] = reinterpret_cast<char*>(data)[13];
}

TRIAL(counterClearedWithNoBarrier, 1, 64) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  atomicAdd(&count, 1);  // finds race
}

TRIAL(counterReadWithNoBarrier, 1, 64) {
  atomicAdd(&data[0], 1);
  if (threadIdx.x == 63) blank[0] = data[0];  // finds race
}

TRIAL(privateHistogram, 4, 64) {
  __shared__ int bins[8];
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 8], 1);
  __syncthreads();
  assert(bins[3] == 8);
  if (threadIdx.x < 8) atomicAdd(&data[threadIdx.x], bins[threadIdx.x]);
}

TRIAL(compareAndSwapLoop, 2, 64) {
  int seen = data[0];
  for (int expected = ~seen; seen != expected;) {
    expected = seen;
    seen = atomicCAS(&data[0], expected, expected + 3);
  }
}

TRIAL(reductionWithNoBarrierInItsLoop, 1, 64) {
  __shared__ int sums[64];
  sums[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int gap = 32; gap > 0; gap /= 2) {
    if (threadIdx.x < gap) sums[threadIdx.x] += sums[threadIdx.x + gap];  // finds race
  }
}

TRIAL(sumByOneThreadOfEachBlock, 3, 1) {
  data[1] += 5;  // finds race
}

TRIAL(sumByAWarp, 1, 32) {
  data[1] += 5;  // finds race
}

TRIAL(indexWithoutTheBlock, 2, 32) {
  blank[threadIdx.x] = data[threadIdx.x];  // warns race
}

TRIAL(stencilInPlace, 1, 32) {
  data[threadIdx.x] = data[threadIdx.x + 1];  // finds race
}

// Lanes 0 and 31 are the two readers that the shadow keeps.
TRIAL(theThirdReader, 1, 32) {
  int seen = 0;
  if (threadIdx.x % 31 == 0 || threadIdx.x == 7) seen = data[5];  // finds race
  if (threadIdx.x % 31 == 0) __syncwarp(0x80000001);
  if (threadIdx.x == 0) data[5] = 1;
  blank[threadIdx.x] = seen;
}

TRIAL(allThreeReadersMeet, 1, 32) {
  int seen = 0;
  if (threadIdx.x % 31 == 0 || threadIdx.x == 7) {
    seen = data[5];
    __syncwarp(0x80000081);
  }
  if (threadIdx.x == 0) data[5] = 1;
  blank[threadIdx.x] = seen;
}
