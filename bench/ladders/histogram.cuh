// The histogram ladder: how each rung is launched, and what it must give.
#pragma once

#include "bench/ladders/libraries.hpp"
#include "kernels/histogram/01_race.cu"
#include "kernels/histogram/02_global_atomics.cu"
#include "kernels/histogram/03_private_copies.cu"
#include "kernels/histogram/04_wide_loads.cu"
#include "kernels/histogram/05_lane_copies.cu"

namespace histogram {

// In skewed input, nine bytes in ten have one value.
inline void climb(ladders::Harness& harness, unsigned size, bool skewed) {
  using namespace ladders;
  const auto bytes = randomValues<unsigned char>(
      size, 3, [&](uint32_t bits) { return skewed && (bits >> 4) % 10 != 0 ? 32 : bits >> 24; });
  std::vector<unsigned> expected(256);
  for (const unsigned char byte : bytes) {
    ++expected[byte];
  }
  const DeviceArray<unsigned char> input(bytes);
  DeviceArray<unsigned> counts(expected.size());

  const auto rung = [&](const char* name, auto kernel, unsigned threads, Role role = Role::Rung) {
    const unsigned blocks =
        std::min(residentBlocks(kernel, threads), blocksFor(size, 32 * threads));
    const auto launch = [&, kernel, blocks, threads] {
      counts.clear();
      kernel<<<blocks, threads>>>(input.data(), size, counts.data());
    };
    return Entry{name, launch, role};
  };

  Trial trial;
  trial.title = "Histogram, " + std::to_string(size) + (skewed ? " skewed" : " even");
  trial.work = size;
  trial.poison = [&] { counts.poison(); };
  trial.isRight = [&] { return counts.read() == expected; };
  trial.entries = {
      rung("01_race", race::tally, race::kThreads, Role::BrokenOnPurpose),
      rung("02_global_atomics", global_atomics::tally, global_atomics::kThreads),
      rung("03_private_copies", private_copies::tally, private_copies::kThreads),
      rung("04_wide_loads", wide_loads::tally, wide_loads::kThreads),
      rung("05_lane_copies", lane_copies::tally, lane_copies::kThreads),
  };
#ifdef WITH_CUB
  trial.entries.push_back(libraryHistogram(input.data(), size, counts.data()));
#endif
  harness.run(trial);
}

}  // namespace histogram
