// The arithmetic of a texture unit, as an H100 rounds it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "simulator/types/texture.hpp"

namespace warpbook::simulator {

// The weights of a filter add up to this.
inline constexpr int kWholeWeight = 256;
inline constexpr int kBorder = -1;

// The two texels between which a coordinate lies on one axis. Either may be kBorder.
struct Span {
  std::array<int, 2> texels{};
  int weight = 0;  // of the second
};

Span spanOf(const Texture& texture, int axis, float coordinate, bool isBetween);

// Of the eight corners, with x changing fastest.
std::array<int, 8> weightsOf(const std::array<Span, 3>& spans);

// One channel of a texel, as a kernel gets it.
std::uint32_t channelValue(const Texture& texture, std::uint32_t stored);
// The same of several, blended.
std::uint32_t blendedValue(const Texture& texture, std::span<const std::uint32_t> stored,
                           std::span<const int> weights);

// Turns a direction into a place on a face, whose number it returns.
int faceOfCube(std::array<float, 3>& coordinates);

}  // namespace warpbook::simulator
