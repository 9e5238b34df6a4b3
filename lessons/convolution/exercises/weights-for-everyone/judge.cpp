#include "kit/judge.hpp"

static void check(int n, int block) {
  constexpr float kWeights[] = {0.1F, 0.2F, 0.4F, 0.2F, 0.1F};
  kit::Case trial({{"n", n}});
  const auto in = trial.input("in", trial.floats(n + 4, 0, 1));
  const auto out = trial.output<float>("out", n);
  trial.launch("blurRow", {kit::blocksFor(n, block), block},
               {in, out, n});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) {
    for (int k = 0; k < 5; ++k)
      expected[i] += kWeights[k] * in[i + k];
  }
  trial.expect(out, expected, 1e-5);
}

int main() {
  return kit::judge([] {
    check(64, 64);
    check(1, 32);
    check(307, 96);
    check(63, 32);
    check(65, 32);
    kit::withValues(kit::Values::Ties, [] { check(40, 32); });
  });
}
