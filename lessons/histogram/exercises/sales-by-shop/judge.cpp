#include "kit/judge.hpp"

static void check(int n, int shops, int grid, int block) {
  kit::Case trial({{"n", n}, {"shops", shops}});
  std::vector<int> expected(shops);
  const auto shopOf =
      trial.input("shopOf", trial.ints(n, 0, shops - 1));
  const auto amounts = trial.input("amounts", trial.ints(n, -300, 900));
  const auto totals = trial.inPlace("totals", expected);
  trial.launch("addSales", {grid, block, shops * sizeof(int)},
               {shopOf, amounts, n, totals, shops});
  for (int i = 0; i < n; ++i)
    expected[shopOf[i]] += amounts[i];
  trial.expect(totals, expected);
}

int main() {
  return kit::judge([] {
    check(512, 20, 2, 64);
    check(1, 1, 3, 32);
    check(2003, 301, 3, 96);
    check(37, 1000, 2, 128);
    check(1009, 3, 5, 50);
    for (const int shops : kit::sizesAround(64))
      check(shops + 64, shops, 2, 64);
    kit::withEdgeValues([] { check(150, 65, 2, 64); });
  });
}
