// Fences, flags and locks.

__device__ void lock(int* word) {
  while (atomicCAS(word, 0, 1) != 0) {
  }
}

TRIAL(lockWithFences, 3, 40) {
  lock(&data[0]);
  __threadfence();
  data[1] += 1;
  __threadfence();
  atomicExch(&data[0], 0);
}

TRIAL(lockWithNoFence, 2, 1) {
  lock(&data[0]);
  data[1] += 1;  // finds race
  atomicExch(&data[0], 0);
}

TRIAL(lockWithTheBlocksFenceOnly, 2, 2) {
  lock(&data[0]);
  data[1] += 1;  // finds race
  __threadfence_block();
  atomicExch(&data[0], 0);
}

TRIAL(twoLocksForOneValue, 2, 1) {
  blank[blockIdx.x] = 0;
  lock(&blank[blockIdx.x]);
  data[1] += 1;  // finds race
  __threadfence();
  atomicExch(&blank[blockIdx.x], 0);
}

TRIAL(lockNeverReleased, 1, 2) {
  while (atomicCAS(&data[0], 0, 1) != 0)
    continue;  // finds endless-loop
}

TRIAL(lastBlockDoneByAllItsThreads, 8, 32) {
  __shared__ bool isLast;
  blank[globalIndex()] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) isLast = atomicAdd(&data[0], 1) == gridDim.x - 1;
  __syncthreads();
  if (!isLast) return;
  int sum = 0;
  for (int block = 0; block < gridDim.x; ++block)
    sum += blank[block * 32 + 31 - threadIdx.x];
  assert(sum == 8);
  if (threadIdx.x == 0) data[0] = 0;
}

TRIAL(lastBlockDoneWithNoFence, 4, 1) {
  blank[blockIdx.x] = 1;
  if (atomicAdd(&data[0], 1) == 3) data[1] = blank[0];  // finds race
}

TRIAL(writtenAfterTheFence, 4, 1) {
  __threadfence();
  blank[blockIdx.x] = 1;
  if (atomicAdd(&data[0], 1) == 3) data[1] = blank[0];  // finds race
}

TRIAL(firstBlockWaitsForTheLast, 3, 32) {
  volatile int* const flag = data;
  if (globalIndex() == 95) {
    blank[0] = 42;
    __threadfence();
    *flag = 1;
  }
  if (globalIndex() != 0) return;
  while (*flag == 0) {
  }
  assert(blank[0] == 42);
}

TRIAL(barrierAcrossTheGrid, 6, 64) {
  blank[globalIndex()] = blockIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(&data[0], 1);
    while (atomicAdd(&data[0], 0) < gridDim.x) {
    }
  }
  __syncthreads();
  assert(blank[(globalIndex() + 64) % 384] == (blockIdx.x + 1) % 6);
}

TRIAL(chainOfFlags, 40, 1) {
  while (blockIdx.x > 0 && atomicAdd(&data[blockIdx.x - 1], 0) != -1) {
  }
  for (int block = 0; block < blockIdx.x; ++block)
    assert(blank[block] == block);
  blank[blockIdx.x] = blockIdx.x;
  __threadfence();
  atomicExch(&data[blockIdx.x], -1);
}

TRIAL(blockScopeAcrossBlocks, 2, 32) {
  atomicAdd_block(&data[0], 1);  // finds race
}

TRIAL(blockScopeBesideDeviceScope, 2, 1) {
  if (blockIdx.x == 0) atomicAdd_block(&data[0], 1);
  if (blockIdx.x == 1) atomicAdd(&data[0], 1);  // finds race
}

TRIAL(blockScopeFlagAcrossBlocks, 2, 1) {
  __threadfence();
  atomicExch_block(&data[0], 1);  // finds race
}

TRIAL(blockScopeOnEachBlocksOwnWord, 3, 64) {
  atomicAdd_block(&data[blockIdx.x], 1);
  atomicAdd(&data[8], 1);
}

TRIAL(blockScopeThenTheLastBlockCollects, 4, 32) {
  atomicAdd_block(&data[1 + blockIdx.x], 1);
  __threadfence();
  __syncthreads();
  if (threadIdx.x != 0 || atomicAdd(&data[0], 1) != 3) return;
  for (int block = 0; block < 4; ++block)
    data[8] += atomicExch(&data[1 + block], 0);
}

TRIAL(fenceInPlaceOfABarrier, 1, 64) {
  if (threadIdx.x == 0) {
    blank[0] = 0;
    __threadfence();
  }
  atomicAdd(&blank[0], 1);  // finds race
}

TRIAL(fenceInPlaceOfABarrierForTickets, 1, 64) {
  if (threadIdx.x == 0) {
    data[1] = 0;
    __threadfence();
  }
  blank[threadIdx.x] = atomicAdd(&data[1], 1);  // finds race
}

TRIAL(exchangeInPlaceOfABarrier, 1, 64) {
  if (threadIdx.x == 0) atomicExch(&data[1], 0);
  atomicMax(&data[1], threadIdx.x);  // finds race
}

TRIAL(exchangeAfterTheOthers, 2, 1) {
  if (blockIdx.x == 1) atomicExch(&data[1], 0);
  blank[blockIdx.x] = atomicAdd(&data[1], 1);  // finds race
}

TRIAL(volatileZeroAfterAFence, 1, 64) {
  __threadfence();
  if (threadIdx.x == 0) *static_cast<volatile int*>(data) = 0;
  atomicAdd(&data[0], 1);  // finds race
}

TRIAL(exchangeAndThenABarrier, 1, 64) {
  if (threadIdx.x == 0) atomicExch(&blank[0], 0);
  __syncthreads();
  atomicAdd(&blank[0], 1);
}

TRIAL(lastArrivalResetsTheCounter, 4, 1) {
  if (atomicAdd(&data[0], 1) == 3) atomicExch(&data[0], 0);
}

TRIAL(anAtomicWhoseResultIsDropped, 2, 1) {
  if (blockIdx.x == 0) blank[0] = 1;
  __threadfence();
  atomicAdd(&data[0], 1);
  if (blockIdx.x == 1) data[1] = blank[0];  // finds race
}

TRIAL(aFlagThatIsNotWaitedFor, 2, 1) {
  if (blockIdx.x == 0) blank[0] = 1;
  __threadfence();
  data[2 + blockIdx.x] = atomicAdd(&data[0], 1);
  if (blockIdx.x == 1) data[1] = blank[0];  // finds race
}

TRIAL(theThirdBlockThatReads, 3, 1) {
  blank[blockIdx.x] = data[5];  // finds race
  __threadfence();
  if (blockIdx.x == 1) atomicAdd(&data[0], 1);
  if (blockIdx.x != 0) return;
  while (atomicAdd(&data[0], 0) == 0) {
  }
  data[5] = 0;
}

TRIAL(lockWithNoFenceAfterIt, 2, 1) {
  lock(&data[0]);
  data[1] += 1;  // warns race
  __threadfence();
  atomicExch(&data[0], 0);
}

TRIAL(lockWithANarrowFenceAfterIt, 2, 1) {
  lock(&data[0]);
  __threadfence_block();
  data[1] += 1;  // warns race
  __threadfence();
  atomicExch(&data[0], 0);
}

TRIAL(lockWithinABlock, 1, 40) {
  lock(&data[0]);
  __threadfence_block();
  data[1] += 1;
  __threadfence_block();
  atomicExch(&data[0], 0);
}

TRIAL(lockWhoseLastHolderHasNoFence, 2, 1) {
  lock(&data[0]);
  __threadfence();
  data[1] += 1;  // finds race
  if (blockIdx.x == 0) __threadfence();
  atomicExch(&data[0], 0);
}

TRIAL(lockOnVolatileData, 3, 2) {
  volatile int* const shared = data;
  lock(&data[0]);
  __threadfence();
  if (shared[1] < 100) shared[1] += 1;
  __threadfence();
  shared[0] = 0;
}

TRIAL(lockOnVolatileDataWithNoFenceBeforeRelease, 2, 1) {
  volatile int* const shared = data;
  lock(&data[0]);
  __threadfence();
  if (shared[1] < 100) shared[1] = blockIdx.x + 2;  // finds race
  atomicExch(&data[0], 0);
}

TRIAL(lockOnVolatileDataWithANarrowFence, 2, 1) {
  volatile int* const shared = data;
  lock(&data[0]);
  __threadfence_block();
  shared[1] += 1;  // finds race
  __threadfence_block();
  atomicExch(&data[0], 0);
}

TRIAL(lockOnVolatileDataWithNoFenceAfterIt, 2, 1) {
  volatile int* const shared = data;
  lock(&data[0]);
  shared[1] += 1;  // warns race
  __threadfence();
  atomicExch(&data[0], 0);
}

TRIAL(volatileSumAfterAFence, 2, 1) {
  __threadfence();
  *static_cast<volatile int*>(data) += 1;  // finds race
}

TRIAL(lockThatOneThreadHoldsForItsBlock, 3, 64) {
  if (threadIdx.x == 0) {
    lock(&data[0]);
    __threadfence();
  }
  __syncthreads();
  data[1 + threadIdx.x] += 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) atomicExch(&data[0], 0);
}

TRIAL(blocksLockWithNoFenceAfterIt, 3, 64) {
  if (threadIdx.x == 0) lock(&data[0]);
  __syncthreads();
  data[1 + threadIdx.x] += 1;  // warns race
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) atomicExch(&data[0], 0);
}

TRIAL(lockWithTickets, 3, 2) {
  volatile int* const serving = &data[1];
  const int ticket = atomicAdd(&data[0], 1) + 1;
  while (*serving != ticket) {
  }
  __threadfence();
  data[2] += 1;
  __threadfence();
  *serving = ticket + 1;
}

TRIAL(lockByAcquireAndRelease, 3, 2) {
  for (int old = 1; old != 0;)
    asm volatile("atom.acquire.gpu.cas.b32 %0, [%1], 0, 1;" : "=r"(old) : "l"(data) : "memory");
  data[1] += 1;
  asm volatile("st.release.gpu.b32 [%0], 0;" ::"l"(data) : "memory");
}

TRIAL(notingWhoCameWhen, 20, 96) { data[1 + atomicAdd(&data[0], 1)] = globalIndex(); }
