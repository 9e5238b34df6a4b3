// The arithmetic of cuBLAS, on views that have been reached.
#pragma once

#include <span>

#include "simulator/api/libraries/library_work.hpp"

namespace warpbook::simulator {

// One element in this process's own memory.
double valueAt(const void* place, cudaDataType type);

// Some neighbouring elements of one column.
void readColumn(const View& view, std::int64_t column, std::int64_t firstRow,
                std::span<double> values);
void writeColumn(const View& view, std::int64_t column, std::int64_t firstRow,
                 std::span<const double> values);

// Calls `visit` with copies of pieces of two views of one shape.
// A view with no data reads as zeros.
using PieceVisitor = std::function<void(std::int64_t column, std::int64_t firstRow,
                                        std::span<double> left, std::span<double> right)>;
void forEachPiece(const View& left, const View& right, const PieceVisitor& visit);

// What the factors are rounded to, and how they are summed.
enum class Precision : std::uint8_t { Half, Brain, Tensor, Single, Double };

// c = alpha * a * b + beta * c. With a beta of 0, c is not read.
void multiplyInto(const View& c, double alpha, const View& a, const View& b, double beta,
                  Precision precision);

}  // namespace warpbook::simulator
