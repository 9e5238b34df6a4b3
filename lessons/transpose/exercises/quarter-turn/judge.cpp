#include "kit/judge.hpp"

static void check(int rows, int columns) {
  kit::Case trial({{"rows", rows}, {"columns", columns}});
  const int count = rows * columns;
  const auto in = trial.input("in", trial.floats(count));
  const auto out = trial.output<float>("out", count);
  const kit::Extent grid(kit::blocksFor(columns, 8),
                         kit::blocksFor(rows, 4));
  trial.launch("turn", {grid, {8, 4}}, {in, out, rows, columns});
  std::vector<float> expected(count);
  for (int k = 0; k < count; ++k)
    expected[k] = in[(rows - 1 - k % rows) * columns + k / rows];
  trial.expect(out, expected, 0, rows);
}

int main() {
  return kit::judge([] {
    check(2, 3);
    check(1, 1);
    check(37, 11);
    check(16, 40);
    check(4, 8);
    check(5, 9);
    check(3, 7);
    check(1, 9);
    check(9, 1);
    kit::withValues(kit::Values::Ties, [] { check(5, 6); });
  });
}
