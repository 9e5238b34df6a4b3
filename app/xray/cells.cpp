#include "xray/cells.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

namespace warpbook::xray {
namespace {

using Kind = report::Scalar::Kind;

std::int64_t floorOf(std::int64_t number, std::int64_t divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

double realOf(std::uint64_t bits, std::uint8_t bytes) {
  if (bytes == 8) return std::bit_cast<double>(bits);
  if (bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double half =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) half = fraction == 0 ? INFINITY : NAN;
  return (bits >> 15 & 1) != 0 ? -half : half;
}

}  // namespace

std::int64_t cellAt(const Trace::Array& array, std::int64_t offset) {
  const std::int64_t element = floorOf(offset, array.elementBytes);
  const std::int64_t within = offset - element * array.elementBytes;
  const auto after = std::ranges::find_if(
      array.fields, [&](const report::Field& field) { return field.offset > within; });
  return element * std::ssize(array.fields) +
         std::max<std::int64_t>(after - array.fields.begin() - 1, 0);
}

std::int64_t cellCount(const Trace::Array& array) {
  return static_cast<std::int64_t>(array.bytes / array.elementBytes * array.fields.size());
}

const report::Field& fieldOf(const Trace::Array& array, std::int64_t cell) {
  const std::int64_t fields = std::ssize(array.fields);
  return array.fields[cell - floorOf(cell, fields) * fields];
}

std::int64_t offsetOf(const Trace::Array& array, std::int64_t cell) {
  return floorOf(cell, std::ssize(array.fields)) * array.elementBytes + fieldOf(array, cell).offset;
}

std::string subscriptOf(const Trace::Array& array, std::int64_t cell) {
  const std::int64_t index = floorOf(cell, std::ssize(array.fields)) -
                             static_cast<std::int64_t>(array.named / array.elementBytes);
  const auto bracket = [](std::int64_t number) { return "[" + std::to_string(number) + "]"; };
  const std::string& field = fieldOf(array, cell).name;
  if (array.columns == 0) return bracket(index) + field;
  const std::int64_t row = floorOf(index, array.columns);
  return bracket(row) + bracket(index - row * array.columns) + field;
}

std::string numberText(std::uint64_t bits, report::Scalar type, int digits) {
  char text[32];
  switch (type.kind) {
    case Kind::Bool:
      return bits != 0 ? "true" : "false";
    case Kind::Unsigned:
      return std::to_string(bits);
    case Kind::Signed: {
      const int unused = 64 - 8 * type.bytes;
      return std::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    case Kind::Pointer:
      if (bits == 0) return "nullptr";
      std::snprintf(text, sizeof text, "0x%llx", static_cast<unsigned long long>(bits));
      return text;
    case Kind::Float:
      break;
  }
  const double number = realOf(bits, type.bytes);
  if (std::isnan(number)) return "NaN";
  // A few more digits read better than an exponent.
  const bool isWhole = std::abs(number) < 1e6 && std::abs(number) >= std::pow(10, digits) - 0.5;
  std::snprintf(text, sizeof text, isWhole ? "%.*f" : "%.*g", isWhole ? 0 : digits, number);
  return text;
}

std::string cellText(const Replay& replay, std::uint32_t array, std::int64_t cell, int digits,
                     const Trace::Request* reader) {
  const Trace::Array& shown = replay.trace().arrays[array];
  const report::Scalar type = fieldOf(shown, cell).type;
  const Content content = replay.contentOf(array, offsetOf(shown, cell), type.bytes, reader);
  return content.state == Content::State::Known ? numberText(content.bits, type, digits) : "";
}

}  // namespace warpbook::xray
