#include "kit/judge.hpp"

static void findPeaks(kit::Case& trial, const std::vector<float>& drawn,
                      int block) {
  const int n = static_cast<int>(drawn.size());
  const int warps = kit::blocksFor(n, 32);
  const auto levels = trial.input("levels", drawn);
  const auto peaks = trial.output<float>("peaks", warps);
  trial.launch("warpPeaks", {kit::blocksFor(n, block), block},
               {levels, peaks, n});
  std::vector<float> expected(warps);
  for (int i = 0; i < n; ++i) {
    float& peak = expected[i / 32];
    if (i % 32 == 0 || levels[i] > peak) peak = levels[i];
  }
  trial.expect(peaks, expected);
}

static void check(int n, int block, float low = -60, float high = -1) {
  kit::Case trial({{"n", n}});
  findPeaks(trial, trial.floats(n, low, high), block);
}

// The peak of warp w is in its lane w.
static void checkEveryLane(int block) {
  kit::Case trial({{"n", 32 * 32}});
  std::vector<float> levels = trial.floats(32 * 32, -60, -1);
  for (int warp = 0; warp < 32; ++warp)
    levels[32 * warp + warp] += 60;
  findPeaks(trial, levels, block);
}

int main() {
  return kit::judge([] {
    check(128, 64);
    check(1, 32);
    check(77, 128);
    // With 96 levels, the last warp of the grid has none.
    for (const int n : kit::sizesAround(96))
      check(n, 64);
    checkEveryLane(96);
    kit::withEdgeValues([] { check(40, 64, -1e30F, 1e30F); });
  });
}
