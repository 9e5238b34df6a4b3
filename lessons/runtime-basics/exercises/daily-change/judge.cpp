#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const auto readings =
      trial.input("readings", trial.floats(n, -10, 35));
  const auto changes = trial.output<float>("changes", n - 1);
  trial.launch("dailyChange", {kit::blocksFor(n, block), block},
               {readings, changes, n});
  std::vector<float> expected(n - 1);
  for (int i = 0; i + 1 < n; ++i)
    expected[i] = readings[i + 1] - readings[i];
  trial.expect(changes, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(50, 32);
    check(2, 64);
    check(129, 128);
    check(365, 73);
    for (const int n : kit::sizesAround(64))
      check(n, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 32); });
  });
}
