// The scan ladder: how each rung is launched, and what it must give.
#pragma once

#include "bench/ladders/libraries.hpp"
#include "kernels/scan/01_kogge_stone.cu"
#include "kernels/scan/02_work_efficient.cu"
#include "kernels/scan/03_shuffles.cu"
#include "kernels/scan/04_single_pass.cu"
#include "kernels/scan/05_wide_tiles.cu"

namespace scan {

// A rung that scans each block, then the blocks' totals, and so on.
struct Levels {
  void (*scanEach)(const int*, unsigned, int*, int*);
  void (*addEarlier)(int*, unsigned, const int*);
  unsigned threads;

  // `totals` has room for those of every level, which are scanned in place.
  void launch(const int* values, unsigned count, int* sums, int* totals) const {
    const unsigned blocks = blocksFor(count, threads);
    scanEach<<<blocks, threads>>>(values, count, sums, totals);
    if (blocks == 1) return;
    launch(totals, blocks, totals, totals + blocks);
    addEarlier<<<blocks, threads>>>(sums, count, totals);
  }
};

inline void climb(ladders::Harness& harness, unsigned count) {
  using namespace ladders;

  // From 1 to 4: every value shows in the sums, and 2^28 of them do not overflow.
  std::vector<int> expected =
      randomValues<int>(count, 4, [](uint32_t bits) { return 1 + (bits >> 30); });
  const DeviceArray<int> input(expected);
  for (size_t i = 1; i < count; ++i) {
    expected[i] += expected[i - 1];
  }
  DeviceArray<int> sums(count);
  DeviceArray<int> totals(blocksFor(count, 16));
  DeviceArray<single_pass::Note> notes(blocksFor(count, 32) + 1);

  const auto inLevels = [&](const char* name, Levels levels) {
    return Entry{name,
                 [&, levels] { levels.launch(input.data(), count, sums.data(), totals.data()); }};
  };
  const auto inOnePass = [&](const char* name, auto kernel, unsigned threads, unsigned tile) {
    const unsigned tiles = blocksFor(count, tile);
    const auto launch = [&, kernel, threads, tiles] {
      // The count of tiles drawn follows the notes, so that one call clears both.
      check(cudaMemsetAsync(notes.data(), 0, (tiles + 1) * sizeof(*notes.data())), "clearing");
      kernel<<<tiles, threads>>>(input.data(), count, sums.data(), notes.data(),
                                 reinterpret_cast<unsigned*>(notes.data() + tiles));
    };
    return Entry{name, launch};
  };

  Trial trial;
  trial.title = "Scan, " + std::to_string(count) + " ints";
  trial.work = 2.0 * sizeof(int) * count;
  trial.poison = [&] {
    sums.poison();
    totals.poison();
  };
  trial.isRight = [&] { return sums.read() == expected; };
  trial.entries = {
      inLevels("01_kogge_stone",
               {kogge_stone::scanEach, kogge_stone::addEarlier, kogge_stone::kThreads}),
      inLevels("02_work_efficient",
               {work_efficient::scanEach, work_efficient::addEarlier, work_efficient::kThreads}),
      inLevels("03_shuffles", {shuffles::scanEach, shuffles::addEarlier, shuffles::kThreads}),
      inOnePass("04_single_pass", single_pass::scanAll, single_pass::kThreads, single_pass::kTile),
      inOnePass("05_wide_tiles", wide_tiles::scanAll, wide_tiles::kThreads, wide_tiles::kTile),
  };
#ifdef WITH_CUB
  trial.entries.push_back(libraryScan(input.data(), count, sums.data()));
#endif
  harness.run(trial);
}

}  // namespace scan
