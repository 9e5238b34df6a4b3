#include "kit/judge.hpp"

static void check(int n, int grid, int block) {
  kit::Case trial({{"n", n}});
  const int threads = grid * block;
  const auto values = trial.input("values", trial.integers(n, 1, 99));
  const auto sums = trial.output<unsigned>("sums", threads);
  trial.launch("partialSums", {grid, block}, {values, sums, n});
  std::vector<unsigned> expected(threads);
  for (int i = 0; i < n; ++i)
    expected[i % threads] += values[i];
  trial.expect(sums, expected);
}

int main() {
  return kit::judge([] {
    check(200, 1, 32);
    check(256, 2, 32);
    check(1, 2, 64);
    check(2309, 3, 50);
  });
}
