#include "kit/judge.hpp"

static void check(int n, int block, unsigned least = 1,
                  unsigned most = 99) {
  const int grid = kit::blocksFor(n, block);
  kit::Case trial({{"n", n}});
  const auto numbers =
      trial.input("numbers", trial.integers(n, least, most));
  const auto sums = trial.output<unsigned>("sums", grid);
  trial.launch("blockSum", {grid, block, block * sizeof(unsigned)},
               {numbers, sums, n});
  std::vector<unsigned> expected(grid);
  for (int i = 0; i < n; ++i)
    expected[i / block] += numbers[i];
  trial.expect(sums, expected);
}

int main() {
  return kit::judge([] {
    check(128, 64);
    check(100, 64);
    check(300, 100);
    check(5, 1);
    check(1500, 257);
    check(1025, 1024);
    check(5, 2);
    check(9, 3);
    for (const int n : kit::sizesAround(96))
      check(n, 96);
    check(66, 33);
    // Zeros, and sums too large for a float to hold exactly.
    kit::withEdgeValues([] { check(150, 70, 0, 20000001); });
  });
}
