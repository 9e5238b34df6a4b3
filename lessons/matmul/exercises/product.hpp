// One case of C = A x B, for the judges of this lesson.
#pragma once

#include "kit/judge.hpp"

// A block computes tile x tile elements. The grid's x goes across C.
inline void checkProduct(int rows, int inner, int columns, int tile,
                         kit::Extent block) {
  kit::Case trial(
      {{"rows", rows}, {"inner", inner}, {"columns", columns}});
  const auto a = trial.input("a", trial.floats(rows * inner, -1, 1));
  const auto b = trial.input("b", trial.floats(inner * columns, -1, 1));
  const int count = rows * columns;
  const auto c = trial.output<float>("c", count);
  const kit::Extent grid(kit::blocksFor(columns, tile),
                         kit::blocksFor(rows, tile));
  trial.launch("multiply", {grid, block},
               {a, b, c, rows, inner, columns});

  std::vector<float> expected(count);
  for (int i = 0; i < count; ++i) {
    for (int k = 0; k < inner; ++k)
      expected[i] +=
          a[i / columns * inner + k] * b[k * columns + i % columns];
  }
  trial.expect(c, expected, 1e-4, columns);
}
