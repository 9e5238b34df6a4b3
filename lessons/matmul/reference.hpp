// Checks C = A x B on the CPU, which is too slow to repeat a large
// product. It works out as many rows as it has time for. If that
// is not all of them, Freivalds' test covers the whole of C.
#pragma once

#include <algorithm>
#include <vector>

#include "kit/kit.hpp"
#include "matrices.hpp"

class Reference {
 public:
  Reference() = default;

  Reference(const Matrix& a, const Matrix& b) {
    const size_t affordable = kMostProducts / b.values.size();
    const int count = static_cast<int>(
        std::min<size_t>(a.rows, std::max<size_t>(affordable, 2)));

    // Evenly spread, from the first row to the last.
    for (int i = 0; i < count; ++i) {
      const int index = i * (a.rows - 1) / std::max(count - 1, 1);
      rows_.push_back({index, rowTimes(a.row(index), b)});
    }
    if (count == a.rows) return;

    // If C = A B, then C x = A (B x) for any vector x, and that
    // takes only 3 n^2 products. No weight is 0, so a lone wrong
    // element shows. Several in a row cancel at most once in 65,536
    // choices of x. The sums stay below 2^53, so double is exact.
    for (const float weight : kit::randomFloats(b.columns, 0, 65536, 3))
      weights_.push_back(std::floor(weight) + 1);
    rowSums_ = times(a, times(b, weights_));
  }

  bool verify(const Matrix& c) const {
    const bool rowsAgree = kit::verify(compareRows(c));
    if (weights_.empty()) return rowsAgree;
    kit::note(kit::say("check.large", rows_.size(), c.rows));
    return kit::verify(compareSums(c)) && rowsAgree;
  }

 private:
  static constexpr size_t kMostProducts = 160'000'000;
  static constexpr size_t kMostShown = 5;

  struct Row {
    int index;
    std::vector<float> values;
  };

  static std::vector<float> rowTimes(const float* row,
                                     const Matrix& b) {
    std::vector<float> sums(b.columns);
    for (int k = 0; k < b.rows; ++k) {
      const float factor = row[k];
      const float* fromB = b.row(k);
      for (int column = 0; column < b.columns; ++column)
        sums[column] += factor * fromB[column];
    }
    return sums;
  }

  static std::vector<double> times(const Matrix& matrix,
                                   const std::vector<double>& x) {
    std::vector<double> sums(matrix.rows);
    for (int row = 0; row < matrix.rows; ++row) {
      const float* values = matrix.row(row);
      double sum = 0;
      for (int column = 0; column < matrix.columns; ++column)
        sum += values[column] * x[column];
      sums[row] = sum;
    }
    return sums;
  }

  static std::string subscript(int index) {
    return "[" + std::to_string(index) + "]";
  }

  // Poison is NaN, which equals nothing, and spoils any sum.
  kit::Verification compareRows(const Matrix& c) const {
    kit::Verification result;
    result.what = kit::say("check.elements", rows_.size(), c.rows);
    result.checked = rows_.size() * c.columns;
    for (const Row& row : rows_) {
      for (int column = 0; column < c.columns; ++column) {
        const float actual = c.row(row.index)[column];
        if (actual == row.values[column]) continue;
        if (++result.wrong > kMostShown) continue;
        result.firstWrong.push_back(
            {kit::text("c" + subscript(row.index) + subscript(column)),
             kit::text(row.values[column]),
             kit::isPoison(actual) ? kit::say("verdict.never_written")
                                   : kit::text(actual)});
      }
    }
    return result;
  }

  kit::Verification compareSums(const Matrix& c) const {
    kit::Verification result;
    result.what = kit::say("check.sums");
    result.checked = c.rows;
    const std::vector<double> actual = times(c, weights_);
    for (int row = 0; row < c.rows; ++row) {
      if (actual[row] == rowSums_[row]) continue;
      if (++result.wrong > kMostShown) continue;
      // The sums are too long to print, so show how they differ.
      result.firstWrong.push_back(
          {kit::text("(C x - A B x)" + subscript(row)), kit::text(0),
           kit::text(actual[row] - rowSums_[row])});
    }
    return result;
  }

  std::vector<Row> rows_;
  std::vector<double> weights_;
  std::vector<double> rowSums_;
};
