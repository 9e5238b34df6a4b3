// Asynchronous copies into shared memory.

__device__ void startCopy(int* to, const int* from) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(to));
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(address), "l"(from) : "memory");
}
__device__ void commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }
template <int Left>
__device__ void waitPrior() {
  asm volatile("cp.async.wait_group %0;" ::"n"(Left) : "memory");
}

TRIAL(twoBuffersInTurn, 2, 64) {
  __shared__ int tiles[2][64];
  startCopy(&tiles[0][threadIdx.x], &data[threadIdx.x]);
  commit();
  for (int turn = 0; turn < 4; ++turn) {
    startCopy(&tiles[1 - turn % 2][threadIdx.x], &data[(turn + 1) * 64 + threadIdx.x]);
    commit();
    waitPrior<1>();
    __syncthreads();
    assert(tiles[turn % 2][63 - threadIdx.x] == turn * 64 + 63 - threadIdx.x);
    __syncthreads();
  }
}

TRIAL(waitingForAll, 1, 32) {
  __shared__ int tile[32];
  startCopy(&tile[threadIdx.x], &data[threadIdx.x]);
  asm volatile("cp.async.wait_all;" ::: "memory");
  assert(tile[threadIdx.x] == threadIdx.x);
}

TRIAL(copyNeverAwaited, 1, 64) {
  __shared__ int tile[64];
  startCopy(&tile[threadIdx.x], &data[threadIdx.x]);
  commit();
  __syncthreads();
  blank[threadIdx.x] = tile[63 - threadIdx.x];  // finds race
}

TRIAL(copyNeverCommitted, 1, 32) {
  __shared__ int tile[32];
  startCopy(&tile[threadIdx.x], &data[threadIdx.x]);
  waitPrior<0>();
  blank[threadIdx.x] = tile[threadIdx.x];  // finds race
}

TRIAL(waitTooShort, 1, 32) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 0;
  startCopy(&tile[threadIdx.x], &data[threadIdx.x]);
  commit();
  waitPrior<1>();
  blank[threadIdx.x] = tile[threadIdx.x];  // finds race
}

TRIAL(barrierBeforeTheWait, 1, 64) {
  __shared__ int tile[64];
  startCopy(&tile[threadIdx.x], &data[threadIdx.x]);
  commit();
  __syncthreads();
  waitPrior<0>();
  blank[threadIdx.x] = tile[63 - threadIdx.x];  // finds race
}

TRIAL(copyOverWhatOthersStillRead, 1, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 0;
  __syncthreads();
  blank[threadIdx.x] = tile[threadIdx.x % 32];  // finds race
  if (threadIdx.x >= 32) startCopy(&tile[threadIdx.x - 32], &data[threadIdx.x]);
  commit();
  __syncthreads();
  waitPrior<0>();
}
