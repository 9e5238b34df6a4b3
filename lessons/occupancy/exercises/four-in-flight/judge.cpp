#include "kit/judge.hpp"

static void check(int n, int grid, int block, unsigned least = 1,
                  unsigned most = 99) {
  kit::Case trial({{"n", n}});
  const int threads = grid * block;
  const auto values =
      trial.input("values", trial.integers(n, least, most));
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
    // Around three whole turns of the grid, and around four.
    for (const int n : kit::sizesAround(96))
      check(n, 1, 32);
    for (const int n : kit::sizesAround(128))
      check(n, 1, 32);
    kit::withValues(kit::Values::Ties,
                    [] { check(300, 1, 32, 0, 100000001); });
  });
}
