#include "kit/judge.hpp"

static void check(int grid, int block) {
  const int n = grid * block;
  kit::Case trial({{"n", n}});
  const auto in = trial.input("in", trial.floats(n));
  const auto out = trial.output<float>("out", n);
  trial.launch("reverseSlices", {grid, block, block * sizeof(float)},
               {in, out});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = in[i / block * block + block - 1 - i % block];
  trial.expect(out, expected);
}

int main() {
  return kit::judge([] {
    check(2, 32);
    check(1, 64);
    check(3, 1);
    check(5, 77);
    check(2, 1024);
    check(2, 2);
    check(2, 31);
    check(2, 33);
    kit::withValues(kit::Values::Ties, [] { check(2, 40); });
  });
}
