#include "kit/judge.hpp"

static void check(int rows, unsigned most = 99) {
  kit::Case trial({{"rows", rows}});
  const auto table =
      trial.input("table", trial.integers(rows * 32, 0, most));
  const auto sums = trial.output<unsigned>("sums", rows);
  trial.launch("sumRows", {kit::blocksFor(rows, 32), 32},
               {table, sums, rows});
  std::vector<unsigned> expected(rows);
  for (int i = 0; i < rows * 32; ++i)
    expected[i / 32] += table[i];
  trial.expect(sums, expected);
}

int main() {
  return kit::judge([] {
    for (const int rows : {32, 1, 33, 95, 31, 64})
      check(rows);
    // Too large for a narrower tile, or for a float.
    kit::withValues(kit::Values::Ties, [] { check(34, 60000001); });
  });
}
