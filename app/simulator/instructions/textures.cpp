// Reading textures, and reading and writing surfaces. Their texels lie in global memory, so the
// checks see these accesses as they see any other.
#include <algorithm>
#include <cstring>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/instructions.hpp"
#include "simulator/instructions/sampling.hpp"

namespace warpbook::simulator {
namespace {

// The low bits of Instruction::mode. Above them is a gather's channel, or what a surface does at
// its edge.
enum class Geometry : std::uint8_t { Line, Plane, Volume, Lines, Planes, Cube, Cubes };
constexpr int kGeometryBits = 3;
constexpr std::uint8_t kWantsFloats = 0x80;
enum class Edge : std::uint8_t { Trap, Clamp, Zero };

constexpr int kFaces = 6;
constexpr std::size_t kChannels = 4;

Geometry geometryOf(const Instruction& instruction) {
  return static_cast<Geometry>(instruction.mode % (1 << kGeometryBits));
}

bool hasLayers(Geometry geometry) {
  return geometry == Geometry::Lines || geometry == Geometry::Planes || geometry == Geometry::Cubes;
}

int axesOf(Geometry geometry) {
  if (geometry == Geometry::Line || geometry == Geometry::Lines) return 1;
  return geometry == Geometry::Plane || geometry == Geometry::Planes ? 2 : 3;
}

// Calls `visit` with each object, and the lanes that name it.
template <class Visit>
void forEachObject(Warp& warp, const Instruction& instruction, LaneMask lanes, bool isSurface,
                   const Visit& visit) {
  tell(*warp.block, &Observer::fetchingTexels, warp, instruction);
  const Row<std::uint64_t>& handles = warp.row<std::uint64_t>(instruction.sources[0]);
  const Textures* const all = warp.block->launch.textures;
  while (lanes != 0) {
    const std::uint64_t handle = handles[firstLane(lanes)];
    if (all == nullptr || !all->contains(handle) || all->at(handle).isSurface != isSurface) {
      throw faultOf(FaultKind::InvalidPointer, warp, firstLane(lanes), instruction,
                    isSurface ? "bad_surface" : "bad_texture");
    }
    LaneMask alike = 0;
    forEachLane(lanes, [&](int lane) { alike |= LaneMask{handles[lane] == handle} << lane; });
    visit(all->at(handle), alike);
    lanes &= ~alike;
  }
}

std::uint64_t rowAddress(const Texels& texels, std::uint64_t y, std::uint64_t z) {
  return texels.address + (z * texels.size[1] + y) * texels.pitch;
}

// A texture of one dimension is one of two, read at y = 0.
std::array<Span, 3> spansOf(const Warp& warp, const Instruction& instruction,
                            const Texture& texture, int lane, bool isBetween) {
  const Geometry geometry = geometryOf(instruction);
  const int first = hasLayers(geometry) ? 2 : 1;
  const auto word = [&](int source) {
    return warp.row<std::uint32_t>(instruction.sources[source])[lane];
  };
  std::array<Span, 3> spans{};
  if (instruction.sourceType != kF32) {
    for (int axis = 0; axis < axesOf(geometry); ++axis) {
      spans[axis].texels[0] = word(first + axis) < texture.texels.size[axis]
                                  ? static_cast<int>(word(first + axis))
                                  : kBorder;
    }
    return spans;
  }
  std::array<float, 3> coordinates{};
  for (int axis = 0; axis < axesOf(geometry); ++axis) {
    coordinates[axis] = std::bit_cast<float>(word(first + axis));
  }
  const bool isCube = geometry >= Geometry::Cube;
  const int face = isCube ? faceOfCube(coordinates) : 0;
  // A card reads a plain line as a plane at y = 0, so a border is blended in. It does not with
  // layers.
  const int axes = hasLayers(geometry) && axesOf(geometry) == 1 ? 1
                   : geometry == Geometry::Volume               ? 3
                                                                : 2;
  for (int axis = 0; axis < axes; ++axis) {
    spans[axis] = spanOf(texture, axis, coordinates[axis], isBetween);
  }
  if (geometry == Geometry::Volume) return spans;
  const std::uint32_t slices = isCube ? kFaces : 1;
  const std::uint32_t layers = std::max(texture.texels.size[2] / slices, 1U);
  const std::uint32_t layer = hasLayers(geometry) ? std::min(word(1), layers - 1) : 0;
  spans[2].texels[0] =
      static_cast<int>(std::min(layer * slices + face, texture.texels.size[2] - 1));
  return spans;
}

void checkResultType(const Warp& warp, const Instruction& instruction, const Texture& texture,
                     int lane) {
  const bool givesFloats =
      texture.readsFractions || texture.texels.format.kind == TexelFormat::Kind::Float;
  if (givesFloats == ((instruction.mode & kWantsFloats) != 0)) return;
  tell(*warp.block, &Observer::misusing, warp, instruction, lane,
       Misuse{FindingKind::ApiError,
              givesFloats ? "texture_gives_floats" : "texture_gives_integers"});
}

template <bool Gathers>
void fetch(Warp& warp, const Instruction& instruction, LaneMask all) {
  forEachObject(warp, instruction, all, false, [&](const Texture& texture, LaneMask lanes) {
    checkResultType(warp, instruction, texture, firstLane(lanes));
    const Texels& texels = texture.texels;
    const TexelFormat format = texels.format;
    const bool blends = !Gathers && texture.filters && instruction.sourceType == kF32;
    std::size_t corners = Gathers || blends ? 4 : 1;
    if (blends && geometryOf(instruction) == Geometry::Volume) corners = 8;
    Row<std::array<Span, 3>> spans;
    Row<std::array<int, 8>> weights;
    std::uint32_t weighedCorners = blends ? 0 : ~0U;
    forEachLane(lanes, [&](int lane) {
      spans[lane] = spansOf(warp, instruction, texture, lane, corners > 1);
      if (!blends) return;
      weights[lane] = weightsOf(spans[lane]);
      for (std::size_t corner = 0; corner < corners; ++corner) {
        if (weights[lane][corner] != 0) weighedCorners |= 1U << corner;
      }
    });

    Row<std::array<std::array<std::uint32_t, 8>, kChannels>> stored;
    bool hasRead = false;
    for (std::size_t corner = 0; corner < corners; ++corner) {
      if (!hasLane(weighedCorners, static_cast<int>(corner))) continue;
      Row<std::uint64_t> addresses{};
      LaneMask inside = 0;
      forEachLane(lanes, [&](int lane) {
        const auto at = [&](int axis) { return spans[lane][axis].texels[corner >> axis & 1]; };
        if (std::min({at(0), at(1), at(2)}) == kBorder || (blends && weights[lane][corner] == 0))
          return;
        inside |= LaneMask{1} << lane;
        addresses[lane] = rowAddress(texels, at(1), at(2)) + std::uint64_t{format.bytes()} * at(0);
      });
      const Row<std::byte*> places =
          locateAt(warp, instruction, inside, addresses, Direction::Load, format.bytes(), hasRead);
      hasRead |= inside != 0;
      forEachLane(lanes, [&](int lane) {
        for (std::size_t channel = 0; channel < format.channels; ++channel) {
          std::uint32_t& value = stored[lane][channel][corner] = texture.borderBits[channel];
          if (!hasLane(inside, lane)) continue;
          const std::byte* const place = places[lane] + channel * format.channelBytes;
          value = format.channelBytes == 4
                      ? *reinterpret_cast<const std::uint32_t*>(place)
                      : (format.channelBytes == 2 ? *reinterpret_cast<const std::uint16_t*>(place)
                                                  : std::to_integer<std::uint32_t>(*place));
        }
      });
    }

    constexpr std::array<std::size_t, 4> kGatheredCorners{2, 3, 1, 0};
    for (std::size_t result = 0; result < kChannels; ++result) {
      const std::size_t channel =
          Gathers ? (instruction.mode >> kGeometryBits) % kChannels : result;
      forEachLane(lanes, [&](int lane) {
        std::uint32_t value = 0;
        const std::span own(stored[lane][channel].data(), corners);
        if (channel < format.channels)
          value = blends ? blendedValue(texture, own, weights[lane])
                         : channelValue(texture, own[Gathers ? kGatheredCorners[result] : 0]);
        warp.setBits(instruction.results[result], lane, value);
      });
    }
  });
}

// Its x counts bytes. The values are the results, or else the last sources.
void moveTexels(Warp& warp, const Instruction& instruction, LaneMask all) {
  const Geometry geometry = geometryOf(instruction);
  const auto edge = static_cast<Edge>(instruction.mode >> kGeometryBits);
  const int first = hasLayers(geometry) ? 2 : 1;
  const bool loads = instruction.resultCount > 0;
  const std::span<const Operand> values =
      loads ? resultsOf(instruction) : sourcesOf(instruction).subspan(first + axesOf(geometry));
  const std::uint32_t each = instruction.sourceType.bytes;
  const auto bytes = static_cast<std::uint32_t>(each * values.size());
  forEachObject(warp, instruction, all, true, [&](const Texture& surface, LaneMask lanes) {
    const Texels& texels = surface.texels;
    const std::int64_t rowBytes = std::int64_t{texels.size[0]} * texels.format.bytes();
    const std::array<std::int64_t, 3> last{(rowBytes - bytes) / bytes * bytes, texels.size[1] - 1,
                                           texels.size[2] - 1};
    Row<std::uint64_t> addresses{};
    LaneMask inside = 0;
    forEachLane(lanes, [&](int lane) {
      const auto number = [&](int source) {
        return warp.row<std::int32_t>(instruction.sources[source])[lane];
      };
      std::array<std::int64_t, 3> place{0, 0, hasLayers(geometry) ? number(1) : 0};
      for (int axis = 0; axis < axesOf(geometry); ++axis) {
        place[axis] = number(first + axis);
      }
      if (place[0] % bytes != 0)
        throw faultOf(FaultKind::Misaligned, warp, lane, instruction, "surface_misaligned",
                      {std::to_string(place[0]), std::to_string(bytes)});
      for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t nearest = std::clamp<std::int64_t>(place[axis], 0, last[axis]);
        if (nearest != place[axis] && edge == Edge::Zero) return;
        if (nearest != place[axis] && edge == Edge::Trap) {
          throw faultOf(FaultKind::OutOfBounds, warp, lane, instruction, "surface_outside",
                        {std::string(1, "xyz"[axis]), std::to_string(place[axis]),
                         std::to_string(last[axis])});
        }
        place[axis] = nearest;
      }
      inside |= LaneMask{1} << lane;
      addresses[lane] = rowAddress(texels, place[1], place[2]) + place[0];
    });
    const Row<std::byte*> places =
        locateAt(warp, instruction, inside, addresses, loads ? Direction::Load : Direction::Store,
                 bytes, false);
    for (std::size_t element = 0; element < values.size(); ++element) {
      forEachLane(loads ? lanes : inside, [&](int lane) {
        std::uint64_t bits = loads ? 0 : warp.bits(values[element], lane);
        if (!loads)
          return static_cast<void>(std::memcpy(places[lane] + element * each, &bits, each));
        if (hasLane(inside, lane)) std::memcpy(&bits, places[lane] + element * each, each);
        warp.setBits(values[element], lane, bits);
      });
    }
  });
}

// [object, {layer, x, y, z}], with as many of those as the geometry has.
void decodePlace(Decoder& decoder, std::size_t operand, Type coordinate) {
  Instruction& instruction = decoder.instruction;
  instruction.mode |= decoder.require({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"});
  decoder.refuseLeftovers();
  const Geometry geometry = geometryOf(instruction);
  const std::span<const ptx::Expression> place = decoder.items(operand);
  const std::size_t layers = hasLayers(geometry) ? 1 : 0;
  if (place.size() != 2 || place[1].items.size() < layers + axesOf(geometry)) decoder.refuse();
  decoder.addSource(place[0], kU64);
  for (std::size_t index = 0; index < layers + axesOf(geometry); ++index) {
    decoder.addSource(place[1].items[index], index < layers ? kU32 : coordinate);
  }
  instruction.type = kPredicate;  // a texel does not pass into a register as it is
  instruction.space = Space::Global;
  instruction.unit = Unit::Texture;
  instruction.touchesMemory = true;
}

// A texture has one level here, so that of tex.level does not matter.
void decodeFetch(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  const bool gathers = decoder.opcode() == "tld4";
  if (gathers) instruction.mode = decoder.require({"r", "g", "b", "a"}) << kGeometryBits;
  const bool hasLevel = decoder.takeOneOf({"base", "level"}) == 1;
  decoder.require({"v4"});
  const Type result = decoder.takeType();
  instruction.sourceType = decoder.takeType();
  if (result == kF32) instruction.mode |= kWantsFloats;
  if (result.bytes != 4 || decoder.operandCount() != (hasLevel ? 3 : 2) ||
      decoder.items(0).size() != kChannels)
    decoder.refuse();
  decodePlace(decoder, 1, instruction.sourceType);
  if (instruction.sourceType != kF32 && (gathers || geometryOf(instruction) > Geometry::Volume))
    decoder.refuse();
  for (const ptx::Expression& item : decoder.items(0)) {
    decoder.addResult(item, result);
  }
  instruction.handler = gathers ? fetch<true> : fetch<false>;
}

void decodeSurface(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  const bool loads = decoder.opcode() == "suld";
  decoder.require({"b"});
  decoder.takeOneOf({"ca", "cg", "cs", "cv", "wb", "wt"});
  instruction.mode = decoder.require({"trap", "clamp", "zero"}) << kGeometryBits;
  const std::size_t elements = std::size_t{1} << (decoder.takeOneOf({"v2", "v4"}).value_or(-1) + 1);
  const Type type = instruction.sourceType = decoder.takeType();
  decoder.expectOperands(2);
  decodePlace(decoder, loads ? 1 : 0, kS32);
  const std::span<const ptx::Expression> values = decoder.items(loads ? 0 : 1);
  if (values.size() != elements || type == kPredicate || geometryOf(instruction) >= Geometry::Cube)
    decoder.refuse();
  for (const ptx::Expression& item : values) {
    loads ? decoder.addResult(item, type) : decoder.addSource(item, type);
  }
  instruction.handler = moveTexels;
}

}  // namespace

InstructionSet textureRules() {
  return {{"tex", decodeFetch},
          {"tld4", decodeFetch},
          {"suld", decodeSurface},
          {"sust", decodeSurface}};
}

}  // namespace warpbook::simulator
