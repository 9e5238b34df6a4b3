// One case of a matrix product, for the judges of this lesson.
#pragma once

#include "kit/judge.hpp"

inline void checkProduct(int rows, int inner, int columns,
                         const kit::LaunchShape& shape) {
  kit::Case trial(
      {{"rows", rows}, {"inner", inner}, {"columns", columns}});
  const int elements = rows * columns;
  const auto a = trial.input("a", trial.floats(rows * inner, -1, 1));
  const auto b = trial.input("b", trial.floats(inner * columns, -1, 1));
  const auto c = trial.output<float>("c", elements);
  trial.launch("multiply", shape, {a, b, c, rows, inner, columns});
  std::vector<float> expected(elements);
  for (int i = 0; i < elements; ++i) {
    const int row = i / columns;
    const int column = i % columns;
    for (int k = 0; k < inner; ++k)
      expected[i] += a[row * inner + k] * b[k * columns + column];
  }
  trial.expect(c, expected, 1e-4, columns);
}
