// A case for the exercises that transpose `in` into `out`, with a
// block of 32 x 4 threads for each tile of `in`.
#pragma once

#include "kit/judge.hpp"

inline void checkTranspose(int rows, int columns,
                           const kit::Extent& tile,
                           std::size_t sharedBytes = 0) {
  kit::Case trial({{"rows", rows}, {"columns", columns}});
  const int count = rows * columns;
  const auto in = trial.input("in", trial.floats(count));
  const auto out = trial.output<float>("out", count);
  const kit::Extent grid(kit::blocksFor(columns, tile.x),
                         kit::blocksFor(rows, tile.y));
  trial.launch("flip", {grid, {32, 4}, sharedBytes},
               {in, out, rows, columns});
  std::vector<float> expected(count);
  for (int k = 0; k < count; ++k)
    expected[k] = in[k % rows * columns + k / rows];
  trial.expect(out, expected, 0, rows);
}
