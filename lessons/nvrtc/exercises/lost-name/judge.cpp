#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const auto values = trial.inPlace("values", trial.floats(n));
  trial.findKernelsBySymbol();
  trial.launch("squareAll", {kit::blocksFor(n, block), block},
               {values, n});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = values[i] * values[i];
  trial.expect(values, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(40, 32);
    check(1, 64);
    check(777, 256);
    for (const int n : kit::sizesAround(64))
      check(n, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 32); });
  });
}
