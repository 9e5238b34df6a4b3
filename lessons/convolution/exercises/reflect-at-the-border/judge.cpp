#include "kit/judge.hpp"

static void check(int n, int radius, int block) {
  kit::Case trial({{"n", n}, {"radius", radius}});
  const auto in = trial.input("in", trial.floats(n, 0, 1));
  const auto out = trial.output<float>("out", n);
  trial.launch("smoothRow", {kit::blocksFor(n, block), block},
               {in, out, n, radius});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) {
    for (int at = i - radius; at <= i + radius; ++at) {
      int from = at < 0 ? -at : at;
      if (from >= n) from = 2 * (n - 1) - from;
      expected[i] += in[from] / static_cast<float>(2 * radius + 1);
    }
  }
  trial.expect(out, expected, 1e-5);
}

int main() {
  return kit::judge([] {
    check(12, 2, 32);
    check(1, 0, 32);
    check(7, 6, 32);
    check(211, 9, 64);
    check(2, 1, 32);
    for (const int n : kit::sizesAround(64))
      check(n, 33, 32);
    kit::withValues(kit::Values::Ties, [] { check(20, 3, 32); });
  });
}
