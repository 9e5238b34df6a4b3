#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const auto in = trial.input("in", trial.floats(n));
  const auto out = trial.output<float>("out", n);
  trial.launch("negate", {kit::blocksFor(n, 4 * block), block},
               {in, out, n});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = -in[i];
  trial.expect(out, expected);
}

int main() {
  return kit::judge([] {
    check(256, 64);
    check(131, 32);
    check(1, 32);
    check(4, 32);
    check(1002, 50);
    check(3, 32);
    check(5, 32);
    for (const int n : kit::sizesAround(128))
      check(n, 32);
    kit::withValues(kit::Values::Ties, [] { check(42, 32); });
  });
}
