#include "kit/judge.hpp"

static void check(int n, int block) {
  kit::Case trial({{"n", n}});
  const int count = 3 * n;
  const auto in = trial.input("in", trial.floats(count));
  const auto out = trial.output<float>("out", count);
  const std::vector<float> gains = trial.floats(3, 0.5F, 2);
  trial.launch("tint", {kit::blocksFor(n, block), block},
               {in, out, n, gains[0], gains[1], gains[2]});
  std::vector<float> expected(count);
  for (int k = 0; k < count; ++k)
    expected[k] = gains[k % 3] * in[k];
  trial.expect(out, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(64, 64);
    check(1, 32);
    check(301, 50);
    check(96, 96);
    check(63, 32);
    check(65, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 32); });
  });
}
