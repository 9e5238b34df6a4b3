#include "kit/judge.hpp"

static void check(int n, int skip, int block) {
  kit::Case trial({{"n", n}, {"skip", skip}});
  const auto samples =
      trial.input("samples", trial.floats(skip + 2 * n, -1, 1));
  const auto out = trial.output<float>("out", n);
  trial.launch("halveRate", {kit::blocksFor(n, block), block},
               {samples, skip, out, n});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] =
        (samples[skip + 2 * i] + samples[skip + 2 * i + 1]) / 2;
  trial.expect(out, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(40, 3, 32);
    check(64, 0, 32);
    check(1, 1, 64);
    check(333, 10, 128);
    check(63, 7, 32);
    check(64, 1, 32);
    check(65, 2, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 5, 32); });
  });
}
