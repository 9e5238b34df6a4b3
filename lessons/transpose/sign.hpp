// The input: a sign that is easy to know when it is turned over.
#pragma once

#include <vector>

#include "kit/kit.hpp"

// Values from 0 to 1. Each has noise of its own, so that a misplaced
// one is caught. Each row has a shade too, which shows from close by
// which way the rows run.
inline std::vector<float> makeSign(size_t rows, size_t columns) {
  constexpr size_t kSide = 16;
  // clang-format off
  constexpr const char* kSign[kSide] = {
      "................",
      ".####.####.#..#.",
      ".#....#..#.#..#.",
      ".#.##.####.#..#.",
      ".#..#.#....#..#.",
      ".####.#....####.",
      "................",
      "................",
      "..........#.....",
      "..........##....",
      ".############...",
      ".#############..",
      ".############...",
      "..........##....",
      "..........#.....",
      "................"};
  // clang-format on
  std::vector<float> values =
      kit::randomFloats(rows * columns, 0, 0.15F, 1);
  const std::vector<float> shades =
      kit::randomFloats(rows, 0, 0.25F, 2);
  for (size_t row = 0; row < rows; ++row) {
    const char* line = kSign[row * kSide / rows];
    for (size_t part = 0; part < kSide; ++part) {
      const float grey = shades[row] + (line[part] == '#' ? 0.6F : 0);
      const size_t end = (part + 1) * columns / kSide;
      for (size_t x = part * columns / kSide; x < end; ++x) {
        values[row * columns + x] += grey;
      }
    }
  }
  return values;
}
