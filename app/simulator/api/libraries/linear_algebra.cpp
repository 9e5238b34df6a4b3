#include "simulator/api/libraries/linear_algebra.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cstring>

#include "simulator/instructions/formats.hpp"
#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::int64_t kPieceRows = 2048;
// Each core takes so many columns of a product at a time. So no sum depends on the number of cores.
constexpr std::int64_t kColumnsAtOnce = 256;

template <class T>
using Dense = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

Format formatOfHalves(cudaDataType type) {
  return formatOf({type == CUDA_R_16F ? Kind::Half : Kind::Brain, 2});
}

// Calls `use` with a value of the type in which such an element is stored.
template <class Use>
void withStoredType(cudaDataType type, const Use& use) {
  if (type == CUDA_R_32F) return use(float{});
  if (type == CUDA_R_64F) return use(double{});
  if (type == CUDA_R_32I) return use(std::int32_t{});
  if (type == CUDA_R_8I) return use(std::int8_t{});
  use(std::uint16_t{});
}

std::byte* placeIn(const View& view, std::int64_t column, std::int64_t row) {
  return view.data + (column * view.columnStep + row * view.rowStep) * bytesOf(view.type);
}

template <class T>
Dense<T> denseCopyOf(const View& view, Precision precision) {
  const Kind kind = precision == Precision::Half
                        ? Kind::Half
                        : (precision == Precision::Brain ? Kind::Brain : Kind::Tensor);
  const Format format = formatOf({kind, 2});
  const bool rounds = precision < Precision::Single && view.type == CUDA_R_32F;
  Dense<T> dense(view.rows, view.columns);
  forEachPiece(
      view, {},
      [&](std::int64_t column, std::int64_t firstRow, std::span<double> values, std::span<double>) {
        std::ranges::transform(values, &dense(firstRow, column), [&](double value) {
          return static_cast<T>(rounds ? widen(narrow(value, format), format) : value);
        });
      });
  return dense;
}

// A transposed view is copied in the order of its memory.
template <class T>
Dense<T> denseOf(const View& view, Precision precision) {
  if (view.rowStep == 1 || view.columnStep != 1) return denseCopyOf<T>(view, precision);
  return denseCopyOf<T>(view.transposed(), precision).transpose();
}

template <class T>
void multiplyAs(const View& c, double alpha, const View& a, const View& b, double beta,
                Precision precision) {
  const Dense<T> left = denseOf<T>(a, precision);
  const Dense<T> right = denseOf<T>(b, precision);
  platform::inParallel((c.columns + kColumnsAtOnce - 1) / kColumnsAtOnce, [&](std::size_t part) {
    const auto first = static_cast<std::int64_t>(part) * kColumnsAtOnce;
    const std::int64_t count = std::min(kColumnsAtOnce, c.columns - first);
    const Dense<T> product = left * right.middleCols(first, count);
    std::vector<double> values(c.rows);
    for (std::int64_t column = 0; column < count; ++column) {
      if (beta != 0) readColumn(c, first + column, 0, values);
      for (std::int64_t row = 0; row < c.rows; ++row) {
        values[row] = alpha * product(row, column) + (beta != 0 ? beta * values[row] : 0);
      }
      writeColumn(c, first + column, 0, values);
    }
  });
}

}  // namespace

double valueAt(const void* place, cudaDataType type) {
  double value = 0;
  readColumn({.type = type, .data = static_cast<std::byte*>(const_cast<void*>(place))}, 0, 0,
             {&value, 1});
  return value;
}

void readColumn(const View& view, std::int64_t column, std::int64_t firstRow,
                std::span<double> values) {
  const Format format = formatOfHalves(view.type);
  withStoredType(view.type, [&]<class T>(T) {
    const auto* element = reinterpret_cast<const T*>(placeIn(view, column, firstRow));
    for (std::size_t index = 0; index < values.size(); ++index) {
      const T stored = element[static_cast<std::int64_t>(index) * view.rowStep];
      if constexpr (std::is_same_v<T, std::uint16_t>) {
        values[index] = widen(stored, format);
      } else {
        values[index] = stored;
      }
    }
  });
}

void writeColumn(const View& view, std::int64_t column, std::int64_t firstRow,
                 std::span<const double> values) {
  const Format format = formatOfHalves(view.type);
  withStoredType(view.type, [&]<class T>(T) {
    auto* element = reinterpret_cast<T*>(placeIn(view, column, firstRow));
    for (std::size_t index = 0; index < values.size(); ++index) {
      T& stored = element[static_cast<std::int64_t>(index) * view.rowStep];
      if constexpr (std::is_same_v<T, std::uint16_t>) {
        stored = static_cast<T>(narrow(values[index], format));
      } else if constexpr (std::is_integral_v<T>) {
        stored = static_cast<T>(static_cast<std::int64_t>(values[index]));
      } else {
        stored = static_cast<T>(values[index]);
      }
    }
  });
}

void forEachPiece(const View& left, const View& right, const PieceVisitor& visit) {
  std::array<std::array<double, kPieceRows>, 2> pieces;
  for (std::int64_t column = 0; column < left.columns; ++column) {
    for (std::int64_t row = 0; row < left.rows; row += kPieceRows) {
      const auto read = [&](const View& view, std::span<double> room) {
        const std::span piece = room.first(std::min(kPieceRows, left.rows - row));
        view.data != nullptr ? readColumn(view, column, row, piece)
                             : static_cast<void>(std::ranges::fill(piece, 0));
        return piece;
      };
      visit(column, row, read(left, pieces[0]), read(right, pieces[1]));
    }
  }
}

void multiplyInto(const View& c, double alpha, const View& a, const View& b, double beta,
                  Precision precision) {
  if (precision == Precision::Double) return multiplyAs<double>(c, alpha, a, b, beta, precision);
  multiplyAs<float>(c, alpha, a, b, beta, precision);
}

}  // namespace warpbook::simulator
