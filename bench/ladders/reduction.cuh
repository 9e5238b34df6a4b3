// The reduction ladder: how each rung is launched, and what it must give.
#pragma once

#include <cmath>

#include "bench/ladders/libraries.hpp"
#include "kernels/reduction/01_interleaved.cu"
#include "kernels/reduction/02_sequential.cu"
#include "kernels/reduction/03_shuffles.cu"
#include "kernels/reduction/04_wide_loads.cu"

namespace reduction {

inline void climb(ladders::Harness& harness, unsigned count) {
  using namespace ladders;

  // Floats add whole numbers exactly up to 2^24, so there one lost value shows. A larger sum is of
  // fractions, as real data is, and may be off by its rounding.
  const bool exact = count <= (1U << 24) / 4;
  const std::vector<float> values = randomValues<float>(
      count, 2, [&](uint32_t bits) { return exact ? 1 + (bits >> 30) : bits * 0x1p-32; });
  double expected = 0;
  for (const float value : values) {
    expected += value;
  }
  const DeviceArray<float> input(values);
  DeviceArray<float> total(1);

  // Each launch reads the sums of the one before, so two arrays take turns.
  DeviceArray<float> first(blocksFor(count, 32));
  DeviceArray<float> second(blocksFor(count, 32));
  const auto rung = [&](const char* name, auto kernel, unsigned threads, auto blocksOf) {
    return Entry{name, [&, kernel, threads, blocksOf] {
                   const float* from = input.data();
                   unsigned left = count;
                   do {
                     const unsigned blocks = blocksOf(left, threads);
                     float* to = from == first.data() ? second.data() : first.data();
                     kernel<<<blocks, threads>>>(from, left, blocks == 1 ? total.data() : to);
                     from = to;
                     left = blocks;
                   } while (left > 1);
                 }};
  };
  const unsigned most = residentBlocks(wide_loads::addUp, wide_loads::kThreads);
  const auto striding = [most](unsigned left, unsigned threads) {
    return std::min(most, blocksFor(left, 4 * wide_loads::kQuads * threads));
  };

  Trial trial;
  trial.title = "Sum, " + std::to_string(count) + " floats";
  trial.work = 1.0 * sizeof(float) * count;
  trial.poison = [&] {
    total.poison();
    first.poison();
    second.poison();
  };
  trial.isRight = [&] {
    return std::abs(total.read()[0] - expected) <= (exact ? 0 : 2e-6 * expected);
  };
  trial.entries = {
      rung("01_interleaved", interleaved::addUp, interleaved::kThreads, blocksFor),
      rung("02_sequential", sequential::addUp, sequential::kThreads, blocksFor),
      rung("03_shuffles", shuffles::addUp, shuffles::kThreads, blocksFor),
      rung("04_wide_loads", wide_loads::addUp, wide_loads::kThreads, striding),
  };
#ifdef WITH_CUB
  trial.entries.push_back(librarySum(input.data(), count, total.data()));
#endif
  harness.run(trial);
}

}  // namespace reduction
