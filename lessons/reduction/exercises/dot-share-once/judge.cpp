#include "kit/judge.hpp"

static void check(int n, int grid, int block) {
  kit::Case trial({{"n", n}});
  const auto a = trial.input("a", trial.ints(n, 1, 9));
  const auto b = trial.input("b", trial.ints(n, 1, 9));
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
  });
}
