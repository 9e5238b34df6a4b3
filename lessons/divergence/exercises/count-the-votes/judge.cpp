#include "kit/judge.hpp"

static void check(int n, unsigned limit, int block) {
  kit::Case trial({{"n", n}, {"limit", limit}});
  const int grid = kit::blocksFor(n, block);
  const int warps = grid * block / 32;
  std::vector<unsigned> drawn = trial.integers(n, 0, 99);
  // The limit is not below itself.
  if (n > 1) drawn[1] = limit;
  if (n > 2 && limit > 0) drawn[2] = limit - 1;
  const auto values = trial.input("values", drawn);
  const auto counts = trial.output<unsigned>("counts", warps);
  trial.launch("countBelow", {grid, block}, {values, counts, n, limit});
  std::vector<unsigned> expected(warps);
  for (int i = 0; i < n; ++i) {
    if (values[i] < limit) ++expected[i / 32];
  }
  trial.expect(counts, expected);
}

int main() {
  return kit::judge([] {
    check(50, 50, 64);
    check(1, 100, 32);
    check(97, 100, 96);
    check(1001, 30, 128);
    check(40, 0, 32);
    for (const int n : kit::sizesAround(32))
      check(n, 100, 64);
    kit::withEdgeValues([] { check(64, 99, 64); });
  });
}
