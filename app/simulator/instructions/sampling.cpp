#include "simulator/instructions/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "simulator/instructions/formats.hpp"
#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {
namespace {

using Mode = Texture::AddressMode;
using TexelKind = TexelFormat::Kind;

constexpr double kFarthest = 1 << 30;
constexpr int kGuardBits = 4;
constexpr Format kHalfFormat{16, 10, 0x7BFF};

// A normalised coordinate is cut to so many binary places.
double placesFor(std::uint32_t size) {
  if (size <= 1 << 13) return 0x1p21;
  return size <= 1 << 15 ? 0x1p22 : 0x1p23;
}

int addressed(std::int64_t texel, std::int64_t size, Mode mode) {
  if (texel >= 0 && texel < size) return static_cast<int>(texel);
  if (mode == Mode::Border) return kBorder;
  if (mode == Mode::Clamp) return texel < 0 ? 0 : static_cast<int>(size - 1);
  const std::int64_t period = mode == Mode::Wrap ? size : 2 * size;
  const std::int64_t place = (texel % period + period) % period;
  return static_cast<int>(place < size ? place : period - 1 - place);
}

std::int64_t integerOf(TexelFormat format, std::uint32_t stored) {
  const Kind kind = format.kind == TexelKind::Signed ? Kind::Signed : Kind::Unsigned;
  return static_cast<std::int64_t>(extend(stored, {kind, format.channelBytes}));
}

double largestOf(TexelFormat format, int bytes) {
  return (1 << (8 * bytes - (format.kind == TexelKind::Signed ? 1 : 0))) - 1;
}

double floatOf(TexelFormat format, std::uint32_t stored) {
  return format.channelBytes == 2 ? widen(stored, kHalfFormat) : std::bit_cast<float>(stored);
}

std::uint32_t bitsOf(double value) {
  return std::isnan(value) ? 0x7FFFFFFF : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

// What the last of so many digits of the value is worth.
double lastPlaceOf(double value, int digits) {
  const double power =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & std::uint64_t{0x7FF} << 52);
  return std::max(power, 0x1p-200) * 2 / static_cast<double>(std::uint64_t{1} << digits);
}

// The texels of each slice are lined up with the largest, and cut off. A tie rounds away from zero.
double blendFloats(TexelFormat format, std::span<const std::uint32_t> stored,
                   std::span<const int> weights) {
  // A coordinate at the centre of a texel.
  if (weights.front() == kWholeWeight) return floatOf(format, stored.front()) + 0.0;
  const int digits = format.channelBytes == 2 ? 11 : 24;
  double sum = 0;
  for (std::size_t first = 0; first < stored.size(); first += 4) {
    std::array<double, 4> values{};
    double largest = 0;
    for (std::size_t corner = 0; corner < values.size(); ++corner) {
      if (weights[first + corner] != 0) values[corner] = floatOf(format, stored[first + corner]);
      if (std::isfinite(values[corner])) largest = std::max(largest, std::abs(values[corner]));
    }
    const double unit = lastPlaceOf(largest, digits + kGuardBits);
    for (std::size_t corner = 0; corner < values.size(); ++corner) {
      sum += std::trunc(values[corner] / unit) * unit * weights[first + corner] / kWholeWeight;
    }
  }
  if (!std::isfinite(sum)) return sum;
  const double unit = lastPlaceOf(sum, digits);
  return std::round(sum / unit) * unit;
}

}  // namespace

WARPBOOK_VECTORISED Span spanOf(const Texture& texture, int axis, float coordinate,
                                bool isBetween) {
  const std::uint32_t size = texture.texels.size[axis];
  Mode mode = texture.addressModes[axis];
  double place = std::isnormal(coordinate) || std::isinf(coordinate)
                     ? std::clamp<double>(coordinate, -kFarthest, kFarthest)
                     : 0;
  if (texture.hasNormalisedCoordinates) {
    place = std::floor(place * placesFor(size)) / placesFor(size) * size;
  } else if (mode != Mode::Border) {
    mode = Mode::Clamp;
  }
  if (!isBetween)
    return {{addressed(static_cast<std::int64_t>(std::floor(place)), size, mode), kBorder}};
  const auto fixed = static_cast<std::int64_t>(std::floor((place - 0.5) * kWholeWeight + 0.5));
  const std::int64_t first = fixed >> 8;
  const bool isClamped = mode == Mode::Clamp && (first < 0 || first + 1 >= size);
  return {{addressed(first, size, mode), addressed(first + 1, size, mode)},
          isClamped ? 0 : static_cast<int>(fixed & 0xFF)};
}

// The whole is split along z, then x, then y, and each split is rounded.
std::array<int, 8> weightsOf(const std::array<Span, 3>& spans) {
  const auto partOf = [](int whole, int weight) {
    return (whole * weight + kWholeWeight / 2) / kWholeWeight;
  };
  std::array<int, 8> weights{};
  if ((spans[0].weight | spans[1].weight | spans[2].weight) == 0) return {kWholeWeight};
  for (const std::size_t z : {0, 1}) {
    const int slice = z == 1 ? spans[2].weight : kWholeWeight - spans[2].weight;
    const int right = partOf(slice, spans[0].weight);
    const int first = partOf(slice - right, kWholeWeight - spans[1].weight);
    const int last = partOf(right, spans[1].weight);
    std::ranges::copy(std::array{first, right - last, slice - right - first, last},
                      &weights[4 * z]);
  }
  return weights;
}

std::uint32_t channelValue(const Texture& texture, std::uint32_t stored) {
  const TexelFormat format = texture.texels.format;
  if (format.kind == TexelKind::Float)
    return format.channelBytes == 4 ? stored : bitsOf(floatOf(format, stored));
  const std::int64_t value = integerOf(format, stored);
  if (!texture.readsFractions) return static_cast<std::uint32_t>(value);
  return bitsOf(
      std::max(static_cast<double>(value) / largestOf(format, format.channelBytes), -1.0));
}

// Fractions are blended to 16 bits.
WARPBOOK_VECTORISED std::uint32_t blendedValue(const Texture& texture,
                                               std::span<const std::uint32_t> stored,
                                               std::span<const int> weights) {
  const TexelFormat format = texture.texels.format;
  if (format.kind == TexelKind::Float) return bitsOf(blendFloats(format, stored, weights));
  std::int64_t sum = 0;
  for (std::size_t corner = 0; corner < stored.size(); ++corner) {
    if (weights[corner] != 0) sum += integerOf(format, stored[corner]) * weights[corner];
  }
  const double largest = largestOf(format, 2);
  const double steps =
      static_cast<double>(sum) * largest / largestOf(format, format.channelBytes) / kWholeWeight;
  return bitsOf(std::max(std::floor(steps + 0.5) / largest, -1.0));
}

int faceOfCube(std::array<float, 3>& coordinates) {
  const auto [x, y, z] = coordinates;
  int axis = std::abs(y) >= std::abs(x) ? 1 : 0;
  if (std::abs(z) >= std::abs(coordinates[axis])) axis = 2;
  const float major = std::abs(coordinates[axis]);
  const int face = 2 * axis + (coordinates[axis] < 0 ? 1 : 0);
  const float across[] = {-z, z, x, x, x, -x};
  const float down[] = {-y, -y, z, -z, -y, -y};
  coordinates = {(across[face] / major + 1) / 2, (down[face] / major + 1) / 2, 0};
  return face;
}

}  // namespace warpbook::simulator
