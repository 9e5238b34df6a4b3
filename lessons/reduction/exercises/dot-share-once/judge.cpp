#include "kit/judge.hpp"

static void check(int n, int grid, int block, int least = 1,
                  int most = 9) {
  kit::Case trial({{"n", n}});
  const auto a = trial.input("a", trial.ints(n, least, most));
  const auto b = trial.input("b", trial.ints(n, least, most));
  const auto sums = trial.output<int>("sums", grid);
  trial.launch("dot", {grid, block}, {a, b, sums, n});
  std::vector<int> expected(grid);
  for (int i = 0; i < n; ++i) {
    expected[i / block % grid] += a[i] * b[i];
  }
  trial.expect(sums, expected);
}

int main() {
  return kit::judge([] {
    check(1024, 2, 64);
    check(1, 2, 32);
    check(2003, 3, 96);
    check(4099, 1, 1024);
    for (const int n : kit::sizesAround(128))
      check(n, 2, 64);
    // Negative products, and sums that a float would round.
    check(300, 2, 64, -3001, 3001);
    kit::withEdgeValues([] { check(150, 2, 64, -3001, 3001); });
  });
}
