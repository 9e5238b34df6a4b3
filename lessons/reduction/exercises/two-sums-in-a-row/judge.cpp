#include "kit/judge.hpp"

static void check(int n, int block, int least = 1, int most = 20) {
  kit::Case trial({{"n", n}});
  const int grid = kit::blocksFor(n, block);
  const auto errors = trial.input("errors", trial.ints(n, least, most));
  const auto sums = trial.output<int>("sums", grid);
  const auto squares = trial.output<int>("squares", grid);
  trial.launch("moments", {grid, block}, {errors, sums, squares, n});
  std::vector<int> expectedSums(grid);
  std::vector<int> expectedSquares(grid);
  for (int i = 0; i < n; ++i) {
    expectedSums[i / block] += errors[i];
    expectedSquares[i / block] += errors[i] * errors[i];
  }
  trial.expect(sums, expectedSums);
  trial.expect(squares, expectedSquares);
}

int main() {
  return kit::judge([] {
    check(128, 128);
    check(1, 32);
    check(331, 96);
    check(2039, 1024);
    for (const int n : kit::sizesAround(64))
      check(n, 64);
    kit::withEdgeValues([] { check(96, 64, -3001, 3001); });
  });
}
