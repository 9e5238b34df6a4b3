// Tiles that all blocks but the last use rightly, so that the checks no longer record their reads.
// Each read is by a whole warp, at consecutive addresses.

__device__ bool isLastBlock() { return blockIdx.x == gridDim.x - 1; }

TRIAL(tileReadInTurns, 8, 64) {
  __shared__ int tile[2][33];
  int sum = 0;
  for (int turn = 0; turn < 3; ++turn) {
    tile[threadIdx.x / 32][threadIdx.x % 32] = data[turn * 64 + threadIdx.x];
    __syncthreads();
    sum += tile[1][threadIdx.x % 32] + tile[0][turn];
    __syncthreads();
  }
  assert(sum == 3 * (32 + threadIdx.x % 32) + 2 * (64 + 128) + 3);
}

TRIAL(lastBlockWritesWhatItsOtherWarpRead, 8, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  blank[globalIndex()] = tile[threadIdx.x ^ 32];  // finds race
  if (isLastBlock() && threadIdx.x == 63) tile[63] = 2;
}

TRIAL(lastBlockReadsWhatItsOtherWarpWrote, 8, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (isLastBlock() && threadIdx.x == 0) tile[0] = 2;
  blank[globalIndex()] = tile[threadIdx.x ^ 32];  // finds race
}

TRIAL(lastBlockWritesAfterABarrierOfOneWarp, 8, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  blank[globalIndex()] = tile[threadIdx.x ^ 32];  // finds race
  if (threadIdx.x >= 32) asm volatile("bar.sync 1, 32;" ::: "memory");
  if (isLastBlock() && threadIdx.x == 63) tile[63] = 2;
  __syncthreads();
}

TRIAL(lastBlockRightlyWritesWhatItRead, 8, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  const int own = tile[threadIdx.x];
  if (isLastBlock()) tile[threadIdx.x] = own + 1;
  __syncthreads();
  assert(tile[threadIdx.x ^ 32] == (isLastBlock() ? 2 : 1));
}

TRIAL(lastBlockLeavesAGapInItsTile, 8, 32) {
  __shared__ int tile[32];
  if (!isLastBlock() || threadIdx.x != 13) tile[threadIdx.x] = 1;
  __syncthreads();
  blank[globalIndex()] = tile[threadIdx.x] + 1;  // finds uninitialized-read
}

TRIAL(lastBlockReadsPastARow, 8, 32) {
  __shared__ int tile[2][32];
  tile[0][threadIdx.x] = tile[1][threadIdx.x] = 1;
  __syncthreads();
  const int column = threadIdx.x + (isLastBlock() ? 1 : 0);
  blank[globalIndex()] = tile[data[0]][column];  // finds out-of-bounds
}

TRIAL(lastBlockDoesNotAwaitItsCopy, 8, 32) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 0;
  __syncthreads();
  if (isLastBlock()) startCopy(&tile[threadIdx.x], &data[threadIdx.x]);
  __syncthreads();
  blank[globalIndex()] = tile[threadIdx.x];  // finds race
}

TRIAL(lastBlockHasAWarpThatStoresAndReturns, 8, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  if (isLastBlock() && threadIdx.x >= 32) return;
  __syncthreads();
  blank[globalIndex()] = tile[threadIdx.x ^ 32];  // finds barrier-divergence
}

TRIAL(lastBlockHasAWarpThatOnlyReadsAfterSkippingABarrier, 8, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  __syncthreads();
  if (!isLastBlock() || threadIdx.x < 32) __syncthreads();  // finds barrier-divergence
  int own[1];
  own[0] = tile[threadIdx.x];
}
