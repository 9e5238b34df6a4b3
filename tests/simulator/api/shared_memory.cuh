// Memory and variables that host code can name, and correct code that looks like their misuse.
#pragma once

#include <cstring>
#include <vector>

#include "scenario.cuh"

struct Options {
  int rounds = 3;
};

__device__ int hitCount;
__constant__ int factors[4];
__device__ Options options;
__constant__ const int primes[2] = {2, 3};

static __global__ void useVariables() { hitCount = factors[0] + options.rounds + primes[hitCount]; }

template <class Value>
__global__ void doubleEach(Value* values, int step = 1) {
  values[threadIdx.x * step] *= 2;
}

SCENARIO(hostReadsVariable) {
  useVariables<<<1, 1>>>();
  cudaDeviceSynchronize();
  const int* counter = &hitCount;
  // finds invalid-pointer: Host code reads the device variable hitCount
  std::printf("%d\n", *counter);
}

SCENARIO(hostFillsConstantBeforeAnyCall) {
  const std::vector<int> values(4, 1);
  // finds invalid-pointer: Set the value with cudaMemcpyToSymbol
  std::memcpy(factors, values.data(), values.size() * sizeof(int));
}

SCENARIO(hostSetsMember) {
  Options* chosen = &options;
  // finds invalid-pointer: Host code writes the device variable options
  chosen->rounds = 5;
}

SCENARIO(variableAsHostEnd) {
  // finds invalid-copy: the device variable factors
  cudaMemcpy(Array(), factors + 1, sizeof(int), cudaMemcpyDefault);
}

SCENARIO(addressOfSymbol) {
  const int one = 1;
  // finds invalid-copy: an address in hitCount
  cudaMemcpyToSymbol(&hitCount, &one, sizeof one);
}

SCENARIO(symbolInQuotes) {
  const int one = 1;
  // finds invalid-copy: the name hitCount in quotes
  cudaMemcpyToSymbol("hitCount", &one, sizeof one);
}

SCENARIO(variablesUsedProperly) {
  static int neighbour = 0;
  const int* table = primes;
  cudaMemcpyToSymbol(factors, table, sizeof(int));
  useVariables<<<1, 1>>>();
  cudaMemcpyFromSymbol(&neighbour, hitCount, sizeof neighbour);
  if (neighbour != table[0] + 5) std::exit(1);
}

// The finding is on the kernel's line.
SCENARIO(managedLastElementUnset) {
  int* values = nullptr;
  cudaMallocManaged(&values, kBytes);
  std::memset(values, 0, kBytes - sizeof(int));
  doubleEach<<<1, kCount>>>(values);
  cudaFree(values);
}

// Likewise.
SCENARIO(pinnedMemberUnset) {
  int2* pairs = nullptr;
  cudaMallocHost(&pairs, kBytes);
  for (int index = 0; index < kCount / 2; ++index) {
    pairs[index].x = index;
  }
  doubleEach<<<1, kCount / 2>>>(&pairs->y, 2);
  cudaFreeHost(pairs);
}

SCENARIO(managedWrittenEveryWay) {
  unsigned char* bytes = nullptr;
  int* later = nullptr;
  cudaMallocManaged(&bytes, 256 * 8 + 1);
  cudaMallocManaged(&later, kBytes);
  for (int index = 0; index <= 256; ++index) {
    bytes[index * 8] = index;
  }
  doubleEach<<<1, 257>>>(bytes, 8);
  number<<<1, 16>>>(later);
  cudaMemset(later + 16, 0, 16 * sizeof(int));
  cudaDeviceSynchronize();
  std::memset(later + 32, 0xCD, 16 * sizeof(int));
  cudaMemcpy(later + 48, Array(), 16 * sizeof(int), cudaMemcpyDefault);
  doubleEach<<<1, kCount>>>(later);
  cudaFree(bytes);
  cudaFree(later);
}

SCENARIO(unfilledBufferSentBothWays) {
  const Array array;
  int* pinned = nullptr;
  cudaMallocHost(&pinned, kBytes);
  cudaMemcpy(array, pinned, kBytes, cudaMemcpyHostToDevice);
  cudaMemcpy(pinned, array, kBytes, cudaMemcpyDeviceToHost);
  cudaFreeHost(pinned);
}

SCENARIO(otherManagedDuringAKernel) {
  const Array used(true), idle(true);
  number<<<1, kCount>>>(used);  // other
  // warns race: under WSL2 and Windows the program crashes
  idle[0] = 1;
}

static void prefetchToDevice(const int* values) {
#if CUDART_VERSION >= 13000
  cudaMemPrefetchAsync(values, kBytes, {cudaMemLocationTypeDevice, 0}, 0);
#else
  cudaMemPrefetchAsync(values, kBytes, 0);
#endif
}

// The finding is in the function above.
SCENARIO(prefetchWithoutAsking) { prefetchToDevice(Array(true)); }

SCENARIO(kernelUsesWhatIsAttachedToHost) {
  int* values = nullptr;
  cudaMallocManaged(&values, kBytes, cudaMemAttachHost);
  // warns invalid-pointer: attached to the host
  number<<<1, kCount>>>(values);
  cudaFree(values);
}

SCENARIO(attachedToAnIdleStream) {
  const Array first(true), second(true);
  const Streams streams;
  cudaStreamAttachMemAsync(streams.first, first.values);
  cudaStreamAttachMemAsync(streams.second, second.values);
  cudaDeviceSynchronize();
  number<<<1, kCount, 0, streams.first>>>(first);
  second[0] = 1;
}

SCENARIO(asksAboutConcurrency) {
  const Array used(true), idle(true);
  int concurrent = 0;
  cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess, 0);
  if (concurrent != 0) prefetchToDevice(used);
  number<<<1, kCount>>>(used);
  if (concurrent == 0) cudaDeviceSynchronize();
  idle[0] = 1;
}

static __global__ void addUp(int* const* cells, int count, int* sum) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) atomicAdd(sum, ++*cells[index]);
}

// Prints the sum of its cells, and the last one.
SCENARIO(fortyThousandAllocations) {
  constexpr int kCells = 40'000;
  const Array sum(true);
  int** cells = nullptr;
  cudaMallocManaged(&cells, 2 * kCells * sizeof(int*));
  for (int index = 0; index < kCells; ++index) {
    cudaMallocManaged(&cells[index], sizeof(int));
    cudaMallocHost(&cells[kCells + index], sizeof(int));
    *cells[index] = *cells[kCells + index] = 1;
  }
  addUp<<<2 * kCells / 250, 250>>>(cells, 2 * kCells, sum);
  cudaDeviceSynchronize();
  std::printf("%d %d\n", sum[0], *cells[2 * kCells - 1]);
  for (int index = 0; index < kCells; ++index) {
    cudaFree(cells[index]);
    cudaFreeHost(cells[kCells + index]);
  }
  cudaFree(cells);
}
