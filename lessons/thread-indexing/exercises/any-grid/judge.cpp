#include "kit/judge.hpp"

static void check(int n, int grid, int block, unsigned bonus) {
  kit::Case trial({{"n", n}, {"bonus", bonus}});
  const auto scores = trial.inPlace("scores", trial.integers(n, 0, 80));
  trial.launch("addBonus", {grid, block}, {scores, bonus, n});
  std::vector<unsigned> expected(n);
  for (int i = 0; i < n; ++i)
    expected[i] = scores[i] + bonus;
  trial.expect(scores, expected);
}

int main() {
  return kit::judge([] {
    check(150, 2, 32, 10);
    check(100, 1, 1, 3);
    check(5, 4, 64, 7);
    check(2001, 7, 50, 1);
    for (const int n : kit::sizesAround(128))
      check(n, 2, 32, 5);
    kit::withValues(kit::Values::Ties, [] { check(70, 2, 32, 20); });
  });
}
