// The floating-point formats that the host has no type for. A double holds any of their values
// exactly, so instructions widen their sources, compute, and narrow the answer.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

// A sign, an exponent and a fraction, as in IEEE 754.
struct Format {
  int width;
  int fractionBits;
  std::uint32_t largest;  // the bits of the largest finite number

  [[nodiscard]] std::uint32_t sign() const { return 1U << (width - 1); }
  [[nodiscard]] std::uint32_t nan() const { return sign() - 1; }
  [[nodiscard]] int bias() const { return (1 << (width - fractionBits - 2)) - 1; }
};

inline Format formatOf(Type type) {
  if (type.kind == Kind::Half) return {16, 10, 0x7BFF};
  if (type.kind == Kind::Brain) return {16, 7, 0x7F7F};
  if (type.kind == Kind::E4M3) return {8, 3, 0x7E};  // it has no infinity
  if (type.kind == Kind::E5M2) return {8, 2, 0x7B};
  return {19, 10, 0x3FBFF};  // tf32, which lies in the upper bits of its register
}

inline bool isHalf(Type type) { return type.kind == Kind::Half || type.kind == Kind::Brain; }

inline bool isPair(Type type) {
  return isSmallFloat(type) && 8 * type.bytes == 2 * formatOf(type).width;
}

// Bits above the format's width are ignored, here and in `widen`.
inline std::uint32_t flushed(std::uint32_t bits, Format format) {
  return (bits & format.nan()) >> format.fractionBits == 0 ? bits & format.sign() : bits;
}

inline double widen(std::uint64_t bits, Format format) {
  const std::uint64_t magnitude = bits & format.nan();
  const auto scale = std::bit_cast<double>(std::uint64_t{2046U - format.bias()} << 52);
  double value = std::bit_cast<double>(magnitude << (52 - format.fractionBits)) * scale;
  if (magnitude > format.largest) {
    const bool infinite = magnitude == format.largest + 1 && magnitude != format.nan();
    value = infinite ? std::numeric_limits<double>::infinity()
                     : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits & format.sign()) != 0 ? -value : value;
}

// Any NaN becomes the card's usual one.
inline std::uint32_t narrow(double value, Format format, Rounding rounding = Rounding::Nearest) {
  if (std::isnan(value)) return format.nan();
  const std::uint32_t sign = std::signbit(value) ? format.sign() : 0;
  if (std::isinf(value)) return sign | (format.largest + 1);

  constexpr std::uint64_t kLeadingOne = std::uint64_t{1} << 52;
  const auto bits = std::bit_cast<std::uint64_t>(std::abs(value));
  const std::uint64_t digits = bits < kLeadingOne ? bits : bits % kLeadingOne + kLeadingOne;
  const int exponent = static_cast<int>(bits >> 52) - 1023 + format.bias();
  // Below the exponent 1 a number is subnormal, and loses more of its digits.
  const int lost = std::min(52 - format.fractionBits + std::max(1 - exponent, 0), 63);
  const std::uint64_t lastPlace = std::uint64_t{1} << lost;
  const bool outward = rounding == (sign != 0 ? Rounding::Down : Rounding::Up);
  std::uint64_t nudge = outward ? lastPlace - 1 : 0;
  if (rounding == Rounding::Nearest) nudge = lastPlace / 2 - 1 + (digits >> lost & 1);

  // The leading one, and any carry out of the fraction, add themselves to the exponent.
  const std::uint64_t magnitude = ((digits + nudge) >> lost) +
                                  (std::uint64_t(std::max(exponent - 1, 0)) << format.fractionBits);
  const std::uint32_t limit = format.largest + (outward || rounding == Rounding::Nearest ? 1 : 0);
  return sign | static_cast<std::uint32_t>(std::min<std::uint64_t>(magnitude, limit));
}

// Rounding twice can go wrong where once would not. It cannot if the first rounding, which fell
// short by `error`, is made to end in an odd digit whenever it was inexact.
inline double sticky(double rounded, double error) {
  const auto bits = std::bit_cast<std::uint64_t>(rounded);
  if (error == 0 || !std::isfinite(rounded) || bits % 2 == 1) return rounded;
  return std::bit_cast<double>((error < 0) == (rounded < 0) ? bits + 1 : bits - 1);
}

inline double stickySum(double left, double right) {
  const double sum = left + right;
  const double rightPart = sum - left;
  return sticky(sum, (left - (sum - rightPart)) + (right - rightPart));
}

// .sat and .relu. Both make -0 positive, and only the first makes a NaN zero.
inline double saturated(double value) { return value > 0 ? std::min(value, 1.0) : 0; }
inline double rectified(double value) { return value <= 0 ? 0 : value; }

}  // namespace warpbook::simulator
