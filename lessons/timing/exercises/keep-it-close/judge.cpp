#include "kit/judge.hpp"

static void check(int n, int terms, int block, float low = 0.5F) {
  kit::Case trial({{"n", n}, {"terms", terms}});
  const auto x = trial.input("x", trial.floats(n, low, 1));
  const auto y = trial.output<float>("y", n);
  trial.launch("series", {kit::blocksFor(n, block), block},
               {x, y, n, terms});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) {
    for (int term = 0; term < terms; ++term)
      expected[i] = expected[i] * x[i] + 1;
  }
  trial.expect(y, expected, 1e-4);
}

int main() {
  return kit::judge([] {
    check(64, 10, 64);
    check(1, 1, 32);
    check(70, 0, 32);
    check(301, 45, 100);
    check(63, 2, 32);
    check(65, 3, 32);
    // At x = 1 a closed formula divides by zero.
    kit::withValues(kit::Values::Ties, [] { check(20, 7, 32, -1); });
  });
}
