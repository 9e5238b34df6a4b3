#include "kit/judge.hpp"

static void check(int n, int block, int chunkSteps, unsigned most) {
  kit::Case trial({{"n", n}, {"chunkSteps", chunkSteps}});
  const auto values =
      trial.inPlace("values", trial.integers(n, 1, most));
  std::vector<unsigned> expected = values.values;
  for (unsigned left = 1; left > 0;) {
    const auto unfinished =
        trial.inPlace("unfinished", std::vector<unsigned>{0});
    trial.launch("workAWhile", {kit::blocksFor(n, block), block},
                 {values, n, chunkSteps, unfinished});
    left = 0;
    for (unsigned& value : expected) {
      for (int step = 0; step < chunkSteps && value != 1; ++step)
        value = value % 2 == 0 ? value / 2 : 3 * value + 1;
      if (value != 1) ++left;
    }
    trial.expect(values, expected);
    trial.expect(unfinished, {left});
  }
}

int main() {
  return kit::judge([] {
    check(40, 32, 8, 10);
    check(1, 64, 50, 1000);
    check(201, 100, 40, 1000);
    // 16 reaches 1 on the very last step of a launch.
    kit::withEdgeValues([] { check(33, 32, 4, 16); });
    kit::withValues(kit::Values::Greatest,
                    [] { check(64, 32, 3, 16); });
  });
}
