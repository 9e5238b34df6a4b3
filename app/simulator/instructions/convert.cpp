// cvt, between any two of the integer and floating-point types.
#include <algorithm>

#include "simulator/instructions/float_modifiers.hpp"
#include "simulator/instructions/formats.hpp"
#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

using Word = std::uint32_t;

// Holds every value of every source type exactly, so a conversion through it rounds only once.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

// The bits of Instruction::mode.
constexpr std::uint8_t kToWhole = 1;
constexpr std::uint8_t kRectifies = 2;
constexpr std::uint8_t kStaysFinite = 4;

constexpr int kTensorPadding = 13;  // the bits below a tf32 number

Exact valueOf(std::uint64_t bits, Type type) {
  if (type == kF32) return std::bit_cast<float>(static_cast<Word>(bits));
  if (type == kF64) return std::bit_cast<double>(bits);
  if (isSmallFloat(type)) return widen(bits, formatOf(type));
  if (type.kind == Kind::Signed) return static_cast<std::int64_t>(extend(bits, type));
  return extend(bits, type);
}

std::uint64_t clampedInteger(Exact value, Type type, Type from) {
  const std::uint64_t topBit = std::uint64_t{1} << (8 * type.bytes - 1);
  if (std::isnan(value)) return from == kF64 || type.bytes == 8 ? extend(topBit, type) : 0;
  const Exact half = topBit;
  if (type.kind != Kind::Signed)
    return static_cast<std::uint64_t>(std::clamp<Exact>(value, 0, 2 * half - 1));
  return static_cast<std::int64_t>(std::clamp(value, -half, half - 1));
}

Word smallFloat(Exact exact, const Instruction& instruction) {
  const Format format = formatOf(instruction.type);
  auto value = static_cast<double>(exact);
  if (isInteger(instruction.sourceType)) value = sticky(value, static_cast<double>(exact - value));
  if (instruction.saturates) value = saturated(value);
  if ((instruction.mode & kRectifies) != 0) value = rectified(value);
  if ((instruction.mode & kStaysFinite) != 0) {
    const double largest = widen(format.largest, format);
    value = std::clamp(value, -largest, largest);
  }
  const Word bits = narrow(value, format, instruction.rounding);
  return instruction.type.kind == Kind::Tensor ? bits << kTensorPadding : bits;
}

// To and from a double, a NaN is made quiet and keeps its sign and the top of its payload.
std::uint64_t carriedNan(std::uint64_t bits, Type to, Type from) {
  const auto fractionBits = [](Type type) {
    return type == kF64 ? 52 : type == kF32 ? 23 : formatOf(type).fractionBits;
  };
  const std::uint64_t sign = bits >> (8 * from.bytes - 1) & 1;
  const std::uint64_t payload = bits << (64 - fractionBits(from)) >> (64 - fractionBits(to));
  const std::uint64_t topBit = std::uint64_t{1} << (8 * to.bytes - 1);
  return sign * topBit | (topBit - (std::uint64_t{1} << (fractionBits(to) - 1))) | payload;
}

std::uint64_t converted(std::uint64_t bits, const Instruction& instruction) {
  const Type type = instruction.type;
  const Type from = instruction.sourceType;
  Exact value = valueOf(bits, from);
  if (std::isnan(value) && (type == kF64 || from == kF64) && !isInteger(type) &&
      !instruction.saturates) {
    // Flushing is an operation of its own, which gives the usual NaN.
    return carriedNan(from == kF32 && instruction.flushesSubnormals ? 0x7FFFFFFF : bits, type,
                      from);
  }
  if ((instruction.mode & kToWhole) != 0) value = std::rint(value);
  if (type == kF32) return std::bit_cast<Word>(canonical(static_cast<float>(value)));
  if (type == kF64) return std::bit_cast<std::uint64_t>(static_cast<double>(value));
  if (isSmallFloat(type)) return smallFloat(value, instruction);
  return clampedInteger(value, type, from);
}

// A pair is made from a pair, or from two sources of which the first goes on top.
void convertExactly(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool pair = isPair(instruction.type);
  forEachLane(lanes, [&](int lane) {
    const std::uint64_t last = warp.bits(instruction.sources[instruction.sourceCount - 1], lane);
    std::uint64_t bits = converted(last, instruction);
    if (pair) {
      const std::uint64_t upper = instruction.sourceCount == 2
                                      ? warp.bits(instruction.sources[0], lane)
                                      : last >> 4 * instruction.sourceType.bytes;
      bits |= converted(upper, instruction) << 4 * instruction.type.bytes;
    }
    warp.setBits(instruction.results[0], lane, bits);
  });
}

void resizeInteger(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    const std::uint64_t value =
        extend(warp.bits(instruction.sources[0], lane), instruction.sourceType);
    warp.setBits(instruction.results[0], lane, extend(value, instruction.type));
  });
}

// The same between registers of up to 32 bits, as code that works on chars and shorts needs.
WARPBOOK_VECTORISED void resizeWord(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Row<Word> values = warp.row<Word>(instruction.sources[0]);
  for (const Type type : {instruction.sourceType, instruction.type}) {
    const Word mask = ~Word{0} >> (32 - 8 * type.bytes);
    const Word sign = type.kind == Kind::Signed ? mask / 2 + 1 : 0;
    for (Word& value : values) {
      value = ((value & mask) ^ sign) - sign;
    }
  }
  writeRow(warp, instruction.results[0], values, lanes);
}

template <class To, class From>
To cast(From value) {
  return static_cast<To>(value);
}

// As bits, so that a NaN keeps its payload.
Word fromDouble(double value) { return std::bit_cast<Word>(static_cast<float>(value)); }

float whole(float value) { return std::nearbyint(value); }

std::int32_t truncated(float value) {
  const bool inRange = std::abs(value) < 0x1p31F;
  const std::int32_t limit = value > 0 ? INT32_MAX : value < 0 ? INT32_MIN : 0;
  const auto inside = static_cast<std::int32_t>(inRange ? value : 0);
  return inRange ? inside : limit;
}

std::int32_t wholeInteger(float value) { return truncated(whole(value)); }

// A bf16 number is the upper half of a float.
Word fromBrain(Word bits) { return bits << 16; }

// cvt.rna.tf32.f32. The card works on the bits, with no special care for a NaN's.
template <bool StaysFinite>
Word tensorTiesAway(Word bits) {
  constexpr Word kLastPlace = 1 << kTensorPadding;
  const auto isFinite = [&] { return std::isfinite(std::bit_cast<float>(bits)); };
  bits = (bits + (isFinite() ? kLastPlace / 2 : 0)) & ~(kLastPlace - 1);
  return StaysFinite && !isFinite() ? bits - kLastPlace : bits;
}

template <class To, class From, auto Convert = cast<To, From>>
bool prefer(Instruction& instruction) {
  const bool fits = instruction.results[0].cellBytes == sizeof(To) &&
                    instruction.sources[0].cellBytes == sizeof(From) &&
                    instruction.type == typeOf<To>() && instruction.sourceType == typeOf<From>();
  if (fits) instruction.handler = vectorised<Convert>;
  return fits;
}

// The conversions that index arithmetic and ordinary formulas are full of.
void preferVectorised(Instruction& instruction) {
  if (instruction.mode == kToWhole) {
    prefer<float, float, whole>(instruction);
    prefer<std::int32_t, float, wholeInteger>(instruction);
    if (instruction.rounding == Rounding::Zero &&
        prefer<std::int32_t, float, truncated>(instruction)) {
      instruction.rounding = Rounding::Nearest;  // it needs no help from the host's rounding mode
    }
    return;
  }
  if (isInteger(instruction.type) && isInteger(instruction.sourceType)) {
    if (instruction.saturates) return;
    const bool words =
        instruction.results[0].cellBytes == 4 && instruction.sources[0].cellBytes == 4;
    instruction.handler = words ? resizeWord : resizeInteger;
  }
  prefer<std::uint64_t, std::uint32_t>(instruction);
  prefer<std::int64_t, std::int32_t>(instruction);
  prefer<std::uint32_t, std::uint64_t>(instruction);
  prefer<float, std::int32_t>(instruction);
  prefer<float, std::uint32_t>(instruction);
  prefer<double, std::int32_t>(instruction);
  prefer<float, double, fromDouble>(instruction);
  prefer<float, float>(instruction);
  if (instruction.flushesSubnormals) return;
  prefer<double, float>(instruction);
  if (instruction.type == kF32 && instruction.sourceType.kind == Kind::Brain) {
    instruction.handler = Lanewise<fromBrain>::plain;
  }
}

// Clamps two words to `width` bits each, and pushes them into the third from below.
Word packClamped(std::int32_t upper, std::int32_t lower, Word rest, Word width, Word isSigned) {
  const std::int32_t mask = (1 << width) - 1;
  const std::int32_t lowest = isSigned != 0 ? -mask / 2 - 1 : 0;
  const auto field = [&](std::int32_t value) {
    return static_cast<Word>(std::clamp(value, lowest, lowest + mask) & mask);
  };
  return (rest << width | field(upper)) << width | field(lower);
}

void decodePack(Decoder& decoder) {
  const int type = decoder.require({"u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"});
  const int width = 2 << type / 2;
  decoder.require({"sat"});
  decoder.require({"s32"});
  ptx::Symbols& symbols = decoder.symbols();
  if (width < 16) {
    decoder.require({"b32"});
    decoder.addOperands(kU32, {kS32, kS32, kU32});
  } else {
    decoder.addOperands(kU32, {kS32, kS32});
    decoder.addSource(symbols.constantRow(0, kU32));
  }
  decoder.addSource(symbols.constantRow(width, kU32));
  decoder.addSource(symbols.constantRow(type % 2, kU32));
  decoder.instruction.handler = Lanewise<packClamped>::plain;
}

void takeConversionModifiers(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  takeFloatModifiers(decoder);
  if (const std::optional<int> rounding = decoder.takeOneOf({"rni", "rzi", "rmi", "rpi"})) {
    instruction.rounding = static_cast<Rounding>(*rounding);
    instruction.mode = kToWhole;
  }
  if (!isSmallFloat(instruction.type)) return;
  if (instruction.type.kind == Kind::Half) instruction.flushesSubnormals = false;  // as on the card
  if (decoder.take("relu")) instruction.mode |= kRectifies;
  if (decoder.take("satfinite")) instruction.mode |= kStaysFinite;
}

void decodeConvert(Decoder& decoder) {
  if (decoder.take("pack")) return decodePack(decoder);
  Instruction& instruction = decoder.instruction;
  const Type to = instruction.type = decoder.takeType();
  const Type from = instruction.sourceType = decoder.takeType();
  if (to == kPredicate || from == kPredicate || from.kind == Kind::Tensor) decoder.refuse();
  if (isPair(from) && !isPair(to)) decoder.refuse();
  if (to.kind == Kind::Tensor && from == kF32 && decoder.take("rna")) {
    if (decoder.take("satfinite")) return bindPlain<tensorTiesAway<true>>(decoder);
    return bindPlain<tensorTiesAway<false>>(decoder);
  }
  takeConversionModifiers(decoder);
  decoder.refuseLeftovers();

  decoder.expectOperands(isPair(to) && !isPair(from) ? 3 : 2);
  decoder.addResult(decoder.operand(0), to,
                    isInteger(to) ? Decoder::Fit::OrWider : Decoder::Fit::Exact);
  for (std::size_t index = 1; index < decoder.operandCount(); ++index) {
    decoder.addSource(decoder.operand(index), from, Decoder::Fit::OrWider);
  }
  instruction.handler = convertExactly;
  preferVectorised(instruction);
  applyFloatModifiers(decoder);
}

}  // namespace

InstructionSet convertRules() { return {{"cvt", decodeConvert}}; }

}  // namespace warpbook::simulator
