#include "kit/judge.hpp"

static void check(int rows) {
  kit::Case trial({{"rows", rows}});
  const auto table =
      trial.input("table", trial.integers(rows * 32, 0, 99));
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
    for (const int rows : {32, 1, 33, 95})
      check(rows);
  });
}
