#include "kit/judge.hpp"

static void check(int n, int block, float factor) {
  kit::Case trial({{"n", n}});
  const auto in = trial.input("in", trial.floats(n));
  const auto out = trial.output<float>("out", n);
  trial.launch("scale", {kit::blocksFor(n, block), block},
               {in, out, factor, n});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = factor * in[i];
  trial.expect(out, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(40, 32, 2);
    check(1, 64, -3);
    check(128, 128, 0.5F);
    check(257, 100, 7.25F);
    kit::withValues(kit::Values::Ties, [] { check(63, 32, -1); });
  });
}
