#include "kit/judge.hpp"

static void check(int grid, int block) {
  const int n = grid * block;
  kit::Case trial({{"n", n}});
  const auto a = trial.input("a", trial.floats(n));
  const auto b = trial.input("b", trial.floats(n));
  const auto out = trial.output<float>("out", n);
  trial.launch("addNeighbours",
               {grid, block, 2 * sizeof(float) * block}, {a, b, out});
  std::vector<float> expected(n);
  for (int i = 0; i < n; ++i) {
    const int start = i / block * block;
    expected[i] =
        a[start + (i + block - 1) % block] + b[start + (i + 1) % block];
  }
  trial.expect(out, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(1, 64);
    check(4, 1);
    check(3, 45);
    check(2, 1024);
    check(2, 2);
    for (const int block : kit::sizesAround(32))
      check(2, block);
    kit::withValues(kit::Values::Ties, [] { check(2, 40); });
  });
}
