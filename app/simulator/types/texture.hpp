// A texture or surface object: where its texels lie, and how they are read.
#pragma once

#include <array>
#include <cstdint>
#include <map>

namespace warpbook::simulator {

struct TexelFormat {
  enum class Kind : std::uint8_t { Signed, Unsigned, Float };

  Kind kind = Kind::Unsigned;
  std::uint8_t channelBytes = 1;
  std::uint8_t channels = 1;

  [[nodiscard]] std::uint32_t bytes() const { return channelBytes * channels; }
  auto operator<=>(const TexelFormat&) const = default;
};

// Rows in global memory. Slices, layers and the faces of a cube follow each other with no gap.
struct Texels {
  std::uint64_t address = 0;
  std::uint64_t pitch = 0;
  std::array<std::uint32_t, 3> size{1, 1, 1};
  TexelFormat format;

  auto operator<=>(const Texels&) const = default;
};

struct Texture {
  // As CUDA numbers them.
  enum class AddressMode : std::uint8_t { Wrap, Clamp, Mirror, Border };

  Texels texels;
  bool isSurface = false;
  std::array<AddressMode, 3> addressModes{};
  bool filters = false;
  bool hasNormalisedCoordinates = false;
  bool readsFractions = false;  // of an integer's whole range
  std::array<std::uint32_t, 4> borderBits{};

  auto operator<=>(const Texture&) const = default;
};

using Textures = std::map<std::uint64_t, Texture>;  // by handle

}  // namespace warpbook::simulator
