#include "kit/judge.hpp"

static void check(int n, int grid, int block) {
  kit::Case trial({{"n", n}});
  const auto digits = trial.input("digits", trial.integers(n, 0, 9));
  const auto cubes = trial.output<unsigned>("cubes", n);
  trial.launch("cubeAll", {grid, block}, {digits, cubes, n});
  std::vector<unsigned> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = digits[i] * digits[i] * digits[i];
  trial.expect(cubes, expected);
}

int main() {
  return kit::judge([] {
    check(512, 1, 64);
    check(3, 2, 32);
    check(777, 3, 50);
    check(100, 1, 1);
    for (const int n : kit::sizesAround(128))
      check(n, 2, 32);
    kit::withValues(kit::Values::Ties, [] { check(70, 2, 32); });
  });
}
