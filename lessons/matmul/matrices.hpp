// The sizes of a product, and its random inputs.
#pragma once

#include <cmath>
#include <vector>

#include "kit/kit.hpp"

// A is rows x inner, B is inner x columns, and C is rows x columns.
struct Sizes {
  int rows = 0;
  int inner = 0;
  int columns = 0;

  bool operator==(const Sizes&) const = default;
};

inline int oddPrimeAbove(int number) {
  for (int odd = (number + 1) | 1;; odd += 2) {
    int divisor = 3;
    while (odd % divisor != 0)
      divisor += 2;
    if (divisor == odd) return odd;
  }
}

// Ragged sizes are three primes, so no tile or quad divides them.
inline Sizes chosenSizes() {
  const int n = kit::number("n");
  if (kit::choice("shape") == "square") return {n, n, n};
  const int rows = oddPrimeAbove(n);
  const int inner = oddPrimeAbove(rows);
  return {rows, inner, oddPrimeAbove(inner)};
}

struct Matrix {
  int rows = 0;
  int columns = 0;
  std::vector<float> values;  // row after row

  const float* row(int index) const {
    return values.data() + static_cast<size_t>(index) * columns;
  }
  size_t bytes() const { return values.size() * sizeof(float); }
};

// Inputs are whole numbers up to this size. A float holds every
// whole number up to 2^24, and so any sum of 4,227 such products.
// Nothing is rounded, in whatever order a kernel adds.
constexpr float kLargest = 63;

// The stripes make C worth looking at. The noise on top of them
// gives away any kernel that reads a wrong element.
constexpr float kStripe = 39;
constexpr float kNoise = kLargest - kStripe;

enum class Stripes { Level, Upright };

inline Matrix randomMatrix(int rows, int columns, Stripes stripes,
                           unsigned seed) {
  const bool level = stripes == Stripes::Level;
  const int length = level ? rows : columns;
  std::vector<float> wave(length);
  for (int i = 0; i < length; ++i)
    wave[i] = kStripe * static_cast<float>(std::cos(16.0 * i / length));

  std::vector<float> values = kit::randomFloats(
      static_cast<size_t>(rows) * columns, -kNoise, kNoise, seed);
  float* value = values.data();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column, ++value)
      *value = std::trunc(*value + wave[level ? row : column]);
  }
  return {rows, columns, std::move(values)};
}
