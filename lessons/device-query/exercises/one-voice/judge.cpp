#include "kit/judge.hpp"

static void check(int grid, int block) {
  kit::Case trial({{"blocks", grid}, {"threads", block}});
  const auto answered =
      trial.inPlace("answered", trial.integers(grid, 0, 90));
  trial.launch("answerRoll", {grid, block}, {answered});
  std::vector<unsigned> expected(grid);
  for (int i = 0; i < grid; ++i)
    expected[i] = answered[i] + 1;
  trial.expect(answered, expected);
}

int main() {
  return kit::judge([] {
    check(2, 64);
    check(5, 1);
    check(1, 1000);
    check(37, 33);
    check(3, 31);
    check(3, 32);
    check(2, 1024);
    kit::withValues(kit::Values::Zero, [] { check(4, 64); });
  });
}
