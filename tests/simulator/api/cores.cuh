// Launches that are long enough to be spread over cores, and whose blocks depend on their order.
#pragma once

#include "scenario.cuh"

constexpr int kSpreadBlocks = 4000;
constexpr int kSpreadThreads = 128;

static __global__ void addAndTakePlaces(float* sum, int* next, int* places, int* clash) {
  const unsigned own = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(sum, 1.0F / static_cast<float>(own + 1));
  if (threadIdx.x == 0) places[atomicAdd(next, 1)] = static_cast<int>(blockIdx.x);
  if (clash != nullptr && own % 200'000 == 100'000) *clash = 1;
}

static void spread(bool clashes) {
  const Array sum(true), next, clash;
  int* places = nullptr;
  cudaMallocManaged(&places, kSpreadBlocks * sizeof(int));
  addAndTakePlaces<<<kSpreadBlocks, kSpreadThreads>>>(reinterpret_cast<float*>(sum.values), next,
                                                      places, clashes ? clash.values : nullptr);
  cudaDeviceSynchronize();
  unsigned digest = 0;
  for (int place = 0; place < kSpreadBlocks; ++place) {
    digest = digest * 31 + places[place];
  }
  std::printf("%x %x\n", sum.values[0], digest);
  cudaFree(places);
}

// Correct.
SCENARIO(atomicsOfManyBlocks) { spread(false); }

// Three blocks that are far apart write one word.
SCENARIO(raceOfFarBlocks) { spread(true); }

static __global__ void doNothing() {}

// Far too many blocks for any computer.
SCENARIO(launchOfHours) {
  doNothing<<<dim3(1 << 20, 60'000), 1024>>>();
  cudaDeviceSynchronize();
}
