// Barriers and masks that some threads do not keep to.

TRIAL(barrierInEachBranch, 1, 64) {
  if (threadIdx.x < 32) {
    __syncthreads();  // finds barrier-divergence
  } else {
    data[threadIdx.x] = 0;
    __syncthreads();
  }
}

__device__ void waitForTheBlock() { __syncthreads(); }

TRIAL(barrierInAFunctionThatSomeSkip, 1, 64) {
  if (threadIdx.x % 2 == 0) waitForTheBlock();
  data[threadIdx.x] = 0;  // finds barrier-divergence
}

TRIAL(loopsOfDifferentLengths, 1, 64) {
  int sum = 0;
  for (int index = threadIdx.x; index < 100; index += 64) {
    sum += data[index];
    __syncthreads();  // finds barrier-divergence
  }
  blank[threadIdx.x] = sum;
}

TRIAL(barrierInsideTheHalvingsGuard, 1, 64) {
  for (int half = 32; half > 0; half /= 2) {
    if (threadIdx.x < half) {
      data[threadIdx.x] += data[threadIdx.x + half];
      __syncthreads();  // finds barrier-divergence
    }
  }
  if (threadIdx.x == 0) blank[0] = data[0];
}

TRIAL(returningOutOfABarriersLoop, 1, 64) {
  for (int live = 32; live > 0; live /= 2) {
    __syncthreads();  // finds barrier-divergence
    if (threadIdx.x >= live) {
      blank[threadIdx.x] = live;
      return;
    }
  }
  blank[0] = 0;
}

TRIAL(wholeBodyGuarded, 1, 64) {
  __shared__ int tile[64];
  if (threadIdx.x < data[40]) {
    tile[threadIdx.x] = 1;
    __syncthreads();
    assert(tile[39 - threadIdx.x] == 1);
  }
}

TRIAL(producerAndConsumer, 1, 96) {
  __shared__ int message;
  if (threadIdx.x == 32) message = 5;
  if (threadIdx.x / 32 == 1) asm volatile("bar.arrive 1, 64;" ::: "memory");
  if (threadIdx.x >= 32) return;
  asm volatile("bar.sync 1, 64;" ::: "memory");
  assert(message == 5);
}

// Each half of the block has a barrier of its own.
__device__ void meetHalf() {
  asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 64) : "memory");
}

TRIAL(halvesKeepToThemselves, 1, 128) {
  __shared__ int values[128];
  for (int turn = 0; turn < 3; ++turn) {
    values[threadIdx.x] = turn;
    meetHalf();
    assert(values[threadIdx.x ^ 32] == turn);
    meetHalf();
  }
}

TRIAL(oneHalfReadsWhatTheOtherWrote, 1, 128) {
  __shared__ int values[128];
  values[threadIdx.x] = 1;
  meetHalf();
  blank[threadIdx.x] = values[threadIdx.x ^ 64];  // finds race
}

TRIAL(producerWritesAfterItsArrival, 1, 64) {
  __shared__ int message;
  if (threadIdx.x < 32) {
    asm volatile("bar.arrive 1, 64;" ::: "memory");
    if (threadIdx.x == 0) message = 5;
    return;
  }
  asm volatile("bar.sync 1, 64;" ::: "memory");
  blank[threadIdx.x] = message;  // finds race
}

TRIAL(messageIsPassedOnThroughTwoBarriers, 1, 96) {
  __shared__ int message;
  if (threadIdx.x == 0) message = 5;
  if (threadIdx.x < 64) asm volatile("bar.sync 1, 64;" ::: "memory");
  if (threadIdx.x >= 32) asm volatile("bar.sync 2, 64;" ::: "memory");
  assert(message == 5);
}

TRIAL(fullMaskInABranch, 1, 32) {
  int value = data[threadIdx.x];
  if (threadIdx.x < 16) value += __shfl_xor_sync(kAll, value, 1);  // finds warp-mask
  blank[threadIdx.x] = value;
}

TRIAL(fullMaskInABranchBeforeABarrier, 1, 32) {
  if (threadIdx.x < 16) __syncwarp();  // finds warp-mask
  __syncthreads();
}

TRIAL(voteFromOutsideTheMask, 1, 32) {
  blank[threadIdx.x] = __ballot_sync(0xff, data[threadIdx.x] > 3);  // finds warp-mask
}

TRIAL(sumOverLanesThatHaveExited, 1, 32) {
  if (threadIdx.x >= 20) return;
  int sum = data[threadIdx.x];
  for (int by = 16; by > 0; by /= 2)
    sum += __shfl_down_sync(kAll, sum, by);  // finds warp-mask
  if (threadIdx.x == 0) blank[0] = sum;
}

TRIAL(sumThatDropsAbsentLanes, 1, 32) {
  const unsigned mask = __ballot_sync(kAll, threadIdx.x < 20);
  if (threadIdx.x >= 20) return;
  int sum = data[threadIdx.x];
  for (int by = 16; by > 0; by /= 2) {
    const int other = __shfl_down_sync(mask, sum, by);
    if (threadIdx.x + by < 20) sum += other;
  }
  assert(threadIdx.x != 0 || sum == 190);
}

TRIAL(sumOfEightWhoseOtherLanesAreIgnored, 1, 8) {
  int sum = data[threadIdx.x];
  for (int by = 4; by > 0; by /= 2)
    sum += __shfl_down_sync(0xff, sum, by);
  if (threadIdx.x == 0) assert(sum == 28);
}

TRIAL(shufflesMeetFromTwoBranches, 1, 32) {
  if (threadIdx.x % 2 == 0) {
    assert(__shfl_xor_sync(kAll, 100, 1) == threadIdx.x + 1);
  } else {
    assert(__shfl_xor_sync(kAll, threadIdx.x, 1) == 100);
  }
}

TRIAL(loopsOfDifferentLengthsAtTheEnd, 1, 64) {
  for (int index = threadIdx.x; index < 100; index += 64) {
    blank[index] = 1;
    __syncthreads();  // finds barrier-divergence
  }
}

TRIAL(returningBeforeABarriersLoop, 1, 64) {
  if (threadIdx.x >= 40) {
    blank[threadIdx.x] = 0;
    return;
  }
  for (int turn = 0; turn < 3; ++turn) {
    data[threadIdx.x] += 1;
    __syncthreads();
  }
}

TRIAL(returningBetweenTwoBarriers, 1, 64) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1;
  waitForTheBlock();
  if (threadIdx.x >= 32) return;
  tile[threadIdx.x] += tile[threadIdx.x + 32];
  waitForTheBlock();
  assert(tile[31 - threadIdx.x] + tile[63] == 3);
}

TRIAL(storingAndReturning, 1, 64) {
  __shared__ int tile[64];
  if (threadIdx.x >= 40) {
    tile[threadIdx.x] = 0;  // finds barrier-divergence
    return;
  }
  tile[threadIdx.x] = 1;
  __syncthreads();
  data[threadIdx.x] = tile[63 - threadIdx.x];
}

TRIAL(countingAndReturning, 1, 64) {
  atomicAdd(&data[0], 1);  // finds barrier-divergence
  if (threadIdx.x != 0) return;
  __syncthreads();
  blank[0] = data[0];
}
