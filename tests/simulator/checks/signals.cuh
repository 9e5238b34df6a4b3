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

__device__ int flags[40];

TRIAL(chainOfFlags, 40, 1) {
  while (blockIdx.x > 0 && atomicAdd(&flags[blockIdx.x - 1], 0) == 0) {
  }
  for (int block = 0; block < blockIdx.x; ++block)
    assert(blank[block] == block);
  blank[blockIdx.x] = blockIdx.x;
  __threadfence();
  atomicExch(&flags[blockIdx.x], 1);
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
