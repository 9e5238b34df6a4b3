// The tensor cores and the texture units.
#pragma once

#include "arithmetic.cuh"

namespace calibration {

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 750
#define CALIBRATION_HAS_TENSOR_CORES
#endif

// 16 x 8 x 8 multiply-adds of halves, which every card with mma.sync has.
template <int Chains>
__global__ void multiplyTiles(unsigned ones, int turns, float* out) {
  float sums[Chains][4] = {};
#pragma unroll 1
  for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
    for (int step = 0; step < kStepsInATurn; ++step) {
#ifdef CALIBRATION_HAS_TENSOR_CORES
      float* const sum = sums[step % Chains];
      asm volatile(
          "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%4}, "
          "{%0,%1,%2,%3};"
          : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
          : "r"(ones));
#endif
    }
  }
  for (int chain = 1; chain < Chains; ++chain) {
    sums[0][0] += sums[chain][0];
  }
  out[globalIndex()] = sums[0][0];
}

// The texture holds zeros, so each fetch leads back to the same place.
template <int Chains>
__global__ void fetchInChains(cudaTextureObject_t texture, int turns, float* out) {
  float places[Chains];
  for (int chain = 0; chain < Chains; ++chain) {
    places[chain] = static_cast<float>(chain);
  }
  const auto x = static_cast<float>(threadIdx.x % kLanes);
#pragma unroll 1
  for (int turn = 0; turn < turns; ++turn) {
#pragma unroll
    for (int step = 0; step < kStepsInATurn; ++step) {
      places[step % Chains] += tex2D<float>(texture, x, places[step % Chains]);
    }
  }
  for (int chain = 1; chain < Chains; ++chain) {
    places[0] += places[chain];
  }
  out[globalIndex()] = places[0];
}

// Reports the latency of a step, and the steps that a multiprocessor takes in a cycle.
template <class Argument>
void measureUnit(Card& card, const char* latencyKey, const char* rateKey, Argument argument,
                 void (*oneChain)(Argument, int, float*),
                 void (*fourChains)(Argument, int, float*)) {
  const double alone = card.cyclesOfATurn(
      32, [&](int turns) { oneChain<<<1, kLanes>>>(argument, turns, card.out); });
  const double crowded = card.cyclesOfATurn(
      8, [&](int turns) { fourChains<<<card.fullGrid(), kThreads>>>(argument, turns, card.out); });
  report(latencyKey, alone / kStepsInATurn);
  report(rateKey, card.warpsOnEach() * kStepsInATurn / crowded);
}

inline void measureSpecialUnits(Card& card) {
  if (10 * card.properties.major + card.properties.minor >= 75) {
    measureUnit(card, "latencyCycles.tensor", "countPerCycle.tensor", 0x3C003C00U, multiplyTiles<1>,
                multiplyTiles<4>);
  }
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {card.in, cudaCreateChannelDesc<float>(), 128, 16, 128 * sizeof(float)};
  cudaTextureDesc sampler{};
  sampler.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture = 0;
  require(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr));
  measureUnit(card, "latencyCycles.texture", "countPerCycle.texture", texture, fetchInChains<1>,
              fetchInChains<4>);
  require(cudaDestroyTextureObject(texture));
}

}  // namespace calibration
