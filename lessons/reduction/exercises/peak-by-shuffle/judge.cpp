#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const int warps = kit::blocksFor(n, 32);
  const auto levels = trial.input("levels", trial.floats(n, -60, -1));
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

int main() {
  return kit::judge([] {
    check(128, 64);
    check(1, 32);
    check(77, 128);
    // So many warps that every lane is likely to hold some peak.
    check(6007, 96);
  });
}
