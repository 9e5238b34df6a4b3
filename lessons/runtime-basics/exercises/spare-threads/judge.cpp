#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const auto a = trial.input("a", trial.floats(n));
  const auto b = trial.input("b", trial.floats(n));
  const auto c = trial.output<float>("c", n);
  trial.launch("subtract", {kit::blocksFor(n, block), block},
               {a, b, c, n});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = a[i] - b[i];
  trial.expect(c, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(40, 32);
    check(64, 32);
    check(1, 256);
    check(1025, 1024);
    check(999, 100);
    check(63, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 32); });
  });
}
