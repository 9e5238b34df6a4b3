#include "simulator/instructions/tensor_arithmetic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/instructions/formats.hpp"
#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::size_t kMostElements = 512;
constexpr int kColumnsAtOnce = 8;
// The terms of a sum are lined up with the largest, and keep so many bits after its first.
constexpr double kKeptFraction = 1 << 25;
constexpr std::uint64_t kExponentBits = std::uint64_t{0x7FF} << 52;
constexpr std::uint32_t kTensorBits = 0xFFFFE000;

using Matrix = std::array<double, kMostElements>;

// A half's bits in the place of a float's give its value over 2^112.
float fromHalf(std::uint32_t bits) {
  const std::uint32_t magnitude = (bits & 0x7FFF) << 13;
  const float value = std::bit_cast<float>(magnitude + (112U << 23));
  const float subnormal = static_cast<float>(static_cast<int>(bits & 0x3FF)) * 0x1p-24F;
  const float special = std::bit_cast<float>(magnitude | 0x7F800000);
  const float size = magnitude < 1U << 23 ? subnormal : (magnitude >= 31U << 23 ? special : value);
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) | (bits & 0x8000) << 16);
}

void gather(const Warp& warp, const Fragment& fragment, std::span<const Operand> rows,
            Matrix& matrix) {
  const Type type = fragment.type;
  const int packed = fragment.elementsInARegister();
  for (int element = 0; element < fragment.elements(); ++element) {
    const Operand row = rows[element / packed];
    const int shift = 8 * type.bytes * (element % packed);
    Row<double> values;
    const auto convert = [&](const auto& valueOf) {
      const Row<std::uint32_t>& words = warp.row<std::uint32_t>(row);
      for (int lane = 0; lane < kLanes; ++lane) {
        values[lane] = valueOf(words[lane] >> shift);
      }
    };
    if (type == kF64) values = warp.row<double>(row);
    if (type == kF32) convert([](std::uint32_t bits) { return std::bit_cast<float>(bits); });
    if (type == kS32) convert([](std::uint32_t bits) { return static_cast<int>(bits); });
    if (type.kind == Kind::Half) convert([](std::uint32_t bits) { return fromHalf(bits); });
    if (type.kind == Kind::Brain)
      convert([](std::uint32_t bits) { return std::bit_cast<float>(bits << 16); });
    if (type.kind == Kind::Tensor)
      convert([](std::uint32_t bits) { return std::bit_cast<float>(bits & kTensorBits); });
    if (type.bytes == 1 && type.kind == Kind::Signed) {
      convert([](std::uint32_t bits) { return static_cast<int>(bits << 24) >> 24; });
    } else if (type.bytes == 1) {
      convert([](std::uint32_t bits) { return static_cast<int>(bits & 0xFF); });
    }
    const std::uint16_t* const indices = &fragment.indices[std::size_t{kLanes} * element];
    for (int lane = 0; lane < kLanes; ++lane) {
      matrix[indices[lane]] = values[lane];
    }
  }
}

// Each value is one that the type can hold.
void scatter(const Warp& warp, const Fragment& fragment, std::span<const Operand> rows,
             const Matrix& matrix) {
  const Type type = fragment.type;
  for (int element = 0; element < fragment.elements(); ++element) {
    const Operand row = rows[element / fragment.elementsInARegister()];
    const std::uint16_t* const indices = &fragment.indices[std::size_t{kLanes} * element];
    const auto convert = [&](const auto& bitsOf) {
      for (int lane = 0; lane < kLanes; ++lane) {
        std::uint32_t& word = warp.row<std::uint32_t>(row)[lane];
        word = bitsOf(matrix[indices[lane]], word);
      }
    };
    if (type == kF32) {
      convert([](double value, std::uint32_t) {
        return std::isnan(value) ? 0x7FFFFFFF
                                 : std::bit_cast<std::uint32_t>(static_cast<float>(value));
      });
    } else if (type == kS32) {
      convert([](double value, std::uint32_t) {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
      });
    } else if (type.kind == Kind::Half) {
      convert([&](double value, std::uint32_t word) {
        return element % 2 == 0 ? narrow(value, formatOf(type))
                                : word | narrow(value, formatOf(type)) << 16;
      });
    } else {
      for (int lane = 0; lane < kLanes; ++lane) {
        warp.row<double>(row)[lane] = matrix[indices[lane]];
      }
    }
  }
}

// The power of two of a number's exponent field. A zero has none, and an infinity needs none.
double powerOf(double value, double leastNormal) {
  const double power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & kExponentBits);
  return value == 0 || power > 0x1p1000 ? 0 : std::max(power, leastNormal);
}

double leastNormalOf(Type type) { return type.kind == Kind::Half ? 0x1p-14 : 0x1p-126; }

double cutToFloat(double value) {
  const double unit = std::max(powerOf(value, 0), 0x1p-126) * 0x1p-23;
  const double cut = std::trunc(value / unit) * unit + 0.0;
  return std::abs(cut) >= 0x1p128 ? cut * INFINITY : cut;
}

// A product's exponent is the sum of those of its factors. Each term is cut off, and so is their
// sum, unless it becomes a half.
void addFloatProducts(const MatrixProduct& product, const Matrix& a, const Matrix& b,
                      Matrix& sums) {
  const int n = product.b.columns;
  const int depth = product.a.columns;
  Matrix powersOfA;
  Matrix powersOfB;
  const double least = leastNormalOf(product.a.type);
  std::transform(a.begin(), a.begin() + product.a.indices.size(), powersOfA.begin(),
                 [&](double value) { return powerOf(value, least); });
  std::transform(b.begin(), b.begin() + product.b.indices.size(), powersOfB.begin(),
                 [&](double value) { return powerOf(value, least); });
  const double leastOfSum = leastNormalOf(product.c.type);
  const double leastLargest = product.d.type == kF32 ? 0x1p-133 : 0x1p-21;
  for (int first = 0; first < depth; first += product.termsAtOnce) {
    const int end = first + product.termsAtOnce;
    for (int row = 0; row < product.a.rows; ++row) {
      for (int column = 0; column < n; column += kColumnsAtOnce) {
        using Some = std::array<double, kColumnsAtOnce>;
        double* const own = &sums[row * n + column];
        Some scales;
        Some totals;
        for (int at = 0; at < kColumnsAtOnce; ++at) {
          scales[at] = std::max(powerOf(own[at], leastOfSum), leastLargest);
        }
        for (int k = first; k < end; ++k) {
#pragma GCC unroll 1
          for (int at = 0; at < kColumnsAtOnce; ++at) {
            const double power = powersOfA[row * depth + k] * powersOfB[k * n + column + at];
            scales[at] = scales[at] > power ? scales[at] : power;
          }
        }
        for (int at = 0; at < kColumnsAtOnce; ++at) {
          scales[at] = kKeptFraction / scales[at];
          totals[at] = std::trunc(own[at] * scales[at]);
        }
        for (int k = first; k < end; ++k) {
#pragma GCC unroll 1
          for (int at = 0; at < kColumnsAtOnce; ++at) {
            totals[at] += std::trunc(a[row * depth + k] * b[k * n + column + at] * scales[at]);
          }
        }
        for (int at = 0; at < kColumnsAtOnce; ++at) {
          own[at] = totals[at] / scales[at] + 0.0;
        }
      }
    }
    if (product.d.type == kF32)
      std::transform(sums.begin(), sums.begin() + product.d.indices.size(), sums.begin(),
                     [](double sum) { return cutToFloat(sum); });
  }
}

// Integers are exact in doubles.
void addProductsInOrder(const MatrixProduct& product, const Matrix& a, const Matrix& b,
                        Matrix& sums) {
  const int n = product.b.columns;
  const int depth = product.a.columns;
  for (int row = 0; row < product.a.rows; ++row) {
    for (int column = 0; column < n; column += kColumnsAtOnce) {
      std::array<double, kColumnsAtOnce> totals;
      std::copy_n(&sums[row * n + column], kColumnsAtOnce, totals.begin());
      for (int k = 0; k < depth; ++k) {
#pragma GCC unroll 1
        for (int at = 0; at < kColumnsAtOnce; ++at) {
          totals[at] = std::fma(a[row * depth + k], b[k * n + column + at], totals[at]);
        }
      }
      std::ranges::copy(totals, &sums[row * n + column]);
    }
  }
}

}  // namespace

WARPBOOK_VECTORISED void multiplyMatrices(const Warp& warp, const MatrixProduct& product,
                                          bool saturates) {
  Matrix a;
  Matrix b;
  Matrix sums;
  gather(warp, product.a, product.ofA(), a);
  gather(warp, product.b, product.ofB(), b);
  gather(warp, product.c, product.ofC(), sums);
  if (isSmallFloat(product.a.type)) {
    addFloatProducts(product, a, b, sums);
  } else {
    addProductsInOrder(product, a, b, sums);
  }
  for (std::size_t index = 0; saturates && index < product.d.indices.size(); ++index) {
    sums[index] = std::clamp<double>(sums[index], INT32_MIN, INT32_MAX);
  }
  scatter(warp, product.d, product.results, sums);
}

std::vector<double> matrixIn(const Warp& warp, const Fragment& fragment,
                             std::span<const Operand> rows) {
  Matrix matrix;
  gather(warp, fragment, rows, matrix);
  return {matrix.begin(), matrix.begin() + fragment.indices.size()};
}

}  // namespace warpbook::simulator
