#include "kit/judge.hpp"

static void check(int n, int size, int block, float rise) {
  kit::Case trial({{"n", n}, {"size", size}});
  std::vector<float> expected = trial.floats(n, 1, 100);
  const auto prices = trial.inPlace("prices", expected);
  for (int chunk = 0; chunk * size < n; ++chunk) {
    trial.launch("raisePrices",
                 {kit::blocksFor(size, block), block, 0, 1 + chunk % 4},
                 {prices, n, chunk, size, rise});
  }
  for (float& price : expected)
    price += rise;
  trial.expect(prices, expected, 1e-6);
}

int main() {
  return kit::judge([] {
    check(50, 20, 32, 2);
    check(1, 5, 32, 0.5F);
    check(256, 64, 64, -1);
    check(1009, 150, 64, 3.25F);
    for (const int n : kit::sizesAround(60))
      check(n, 20, 32, 1);
    check(66, 33, 32, 2);
    check(62, 31, 32, 2);
  });
}
