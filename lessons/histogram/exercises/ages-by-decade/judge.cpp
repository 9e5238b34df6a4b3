#include "kit/judge.hpp"

static void check(int n, int block, int youngest, int oldest) {
  kit::Case trial({{"n", n}});
  std::vector<unsigned> expected(12);
  const auto ages =
      trial.input("ages", trial.ints(n, youngest, oldest));
  const auto counts = trial.inPlace("counts", expected);
  trial.launch("countAges", {kit::blocksFor(n, block), block},
               {ages, n, counts});
  for (int i = 0; i < n; ++i)
    ++expected[ages[i] / 10];
  trial.expect(counts, expected);
}

int main() {
  return kit::judge([] {
    check(40, 32, 0, 119);
    check(1, 64, 110, 119);
    check(257, 100, 9, 10);
    check(1009, 128, 0, 119);
  });
}
