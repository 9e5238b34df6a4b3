#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const int count = 3 * n;
  const auto points = trial.input("points", trial.floats(count));
  const auto runs = trial.output<float>("runs", count);
  trial.launch("splitPoints", {kit::blocksFor(n, block), block},
               {points, runs, n});
  std::vector<float> expected(count);
  for (int k = 0; k < count; ++k)
    expected[k % 3 * n + k / 3] = points[k];
  trial.expect(runs, expected);
}

int main() {
  return kit::judge([] {
    check(40, 32);
    check(1, 64);
    check(333, 100);
    for (const int n : kit::sizesAround(64))
      check(n, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 32); });
  });
}
