// Kernels that talk to the host while they run.
#pragma once

#include <algorithm>

#include "scenario.cuh"

struct Pinned {
  Pinned() {
    cudaMallocHost(&values, kBytes);
    std::fill_n(values, kCount, 0);
  }
  ~Pinned() { cudaFreeHost(values); }

  int* values = nullptr;
};

static __global__ void awaitFlag(const volatile int* flag) {
  while (*flag == 0) {
  }
}

static __global__ void countUntilFlag(const volatile int* flag, int* rounds) {
  int count = 0;
  while (*flag == 0) {
    ++count;
  }
  *rounds = count;
}

static __global__ void awaitFlagBriefly(const volatile int* flag, int* seen) {
  const long long start = clock64();
  while (*flag == 0 && clock64() - start < 1'000'000) {
  }
  *seen = *flag;
}

static void require(bool holds) {
  if (!holds) std::exit(1);
}

SCENARIO(flagHoldsBackAStream) {
  const Pinned flag, result;
  countUntilFlag<<<1, 1>>>(flag.values, result.values);
  number<<<1, kCount>>>(result.values);
  require(cudaStreamQuery(0) == cudaErrorNotReady && result.values[5] == 0);
  flag.values[0] = 1;
  while (cudaStreamQuery(0) == cudaErrorNotReady) {
  }
  require(result.values[5] == 6);
}

SCENARIO(flagComesBeforeTheTimeIsUp) {
  const Pinned words;
  awaitFlagBriefly<<<1, 1>>>(words.values, words.values + 1);
  words.values[0] = 7;
  cudaDeviceSynchronize();
  require(words.values[1] == 7);
}

// The finding is in the kernel.
SCENARIO(flagThatIsNeverSet) {
  const Pinned flag;
  awaitFlag<<<1, 1>>>(flag.values);
  while (cudaStreamQuery(0) == cudaErrorNotReady) {
  }
}

static __global__ void passFlagBack(int* flag) {
  if (blockIdx.x == 1) atomicOr(flag, 1);
  while (atomicOr(flag, 0) == 0) {
  }
}

SCENARIO(flagOfAnotherBlockIsNotTheHosts) {
  const Pinned flag;
  passFlagBack<<<2, 1>>>(flag.values);
  // finds race: may still be writing it
  flag.values[0] = 0;
}

static __global__ void countWithHost(int* count) { atomicAdd_system(count, 1); }

static __global__ void countAlone(int* count) { atomicAdd(count, 1); }

SCENARIO(hostAndKernelShareAtomics) {
  const Pinned count;
  countWithHost<<<1, kCount>>>(count.values);
  __sync_fetch_and_add(count.values, 1);
  require(__atomic_load_n(count.values, __ATOMIC_RELAXED) > 0);
  cudaDeviceSynchronize();
  require(count.values[0] == kCount + 1);
}

SCENARIO(kernelsAtomicsLeaveOutTheHost) {
  const Pinned count;
  countAlone<<<1, kCount>>>(count.values);
  // finds race: may still be writing it
  __sync_fetch_and_add(count.values, 1);
}

SCENARIO(systemAtomicsWithNoWait) {
  const Pinned count;
  countWithHost<<<1, kCount>>>(count.values);
  // finds race: may still be writing it
  std::printf("%d\n", count.values[0]);
}

static __global__ void publish(volatile int* words) {
  words[1] = 42;
  __threadfence_system();
  words[0] = 1;
}

SCENARIO(hostPollsAKernelsFlag) {
  const Pinned words;
  const volatile int* const shown = words.values;
  publish<<<1, 1>>>(words.values);
  while (shown[0] == 0) {
  }
  require(shown[1] == 42);
}
