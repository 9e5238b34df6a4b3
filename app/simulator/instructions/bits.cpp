// Logic, shifts and bit fields.
#include <algorithm>

#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

using Word = std::uint32_t;

template <class T>
constexpr Word kWidth = 8 * sizeof(T);

template <class T>
T both(T left, T right) {
  return left & right;
}

template <class T>
T either(T left, T right) {
  return left | right;
}

template <class T>
T different(T left, T right) {
  return left ^ right;
}

template <class T>
T invert(T value) {
  return static_cast<T>(~value);
}

template <class T>
T isZero(T value) {
  return value == 0 ? 1 : 0;
}

// Unlike in C++, a shift by the width or more is defined: all bits leave.
template <class T>
T shiftLeft(T value, Word count) {
  const auto shifted = static_cast<T>(value << (count % kWidth<T>));
  return count < kWidth<T> ? shifted : 0;
}

template <class T>
T shiftRight(T value, Word count) {
  const auto shifted = static_cast<T>(value >> std::min(count, kWidth<T> - 1));
  return std::is_signed_v<T> || count < kWidth<T> ? shifted : 0;
}

template <bool Left, bool Clamp>
Word funnelShift(Word low, Word high, Word count) {
  const std::uint64_t joined = std::uint64_t{high} << 32 | low;
  const Word shift = Clamp ? std::min(count, 32U) : count % 32;
  return static_cast<Word>(Left ? joined << shift >> 32 : joined >> shift);
}

template <class T>
Word countOnes(T value) {
  return std::popcount(value);
}

template <class T>
Word countLeadingZeros(T value) {
  return std::countl_zero(value);
}

template <class T>
T reverse(T value) {
  T reversed = 0;
  for (Word bit = 0; bit < kWidth<T>; ++bit) {
    reversed = static_cast<T>(reversed << 1 | (value >> bit & 1));
  }
  return reversed;
}

// The highest bit that differs from the sign.
template <class T, bool AsShift>
Word findHighest(T value) {
  if constexpr (std::is_signed_v<T>) value = value < 0 ? invert(value) : value;
  if (value == 0) return ~Word{0};
  const Word zeros = std::countl_zero(static_cast<std::make_unsigned_t<T>>(value));
  return AsShift ? zeros : kWidth<T> - 1 - zeros;
}

template <class T>
T lowOnes(Word count) {
  return invert(shiftLeft(invert(T{0}), count));
}

template <class T>
T extractField(T value, Word position, Word length) {
  length &= 0xFF;
  if (length == 0) return 0;
  const T field = shiftRight(value, position & 0xFF);
  const Word spare = kWidth<T> - std::min(length, kWidth<T>);
  return shiftRight(shiftLeft(field, spare), spare);
}

template <class T>
T insertField(T field, T base, Word position, Word length) {
  const T mask = shiftLeft(lowOnes<T>(length & 0xFF), position & 0xFF);
  return static_cast<T>((base & ~mask) | (shiftLeft(field, position & 0xFF) & mask));
}

template <bool Clamp>
Word maskOf(Word position, Word length) {
  return Clamp ? shiftLeft(lowOnes<Word>(length), position)
               : lowOnes<Word>(length % 32) << position % 32;
}

template <class T, bool Clamp>
T extendField(T value, Word length) {
  return extractField(value, 0, Clamp ? std::min(length, 32U) : length % 32);
}

// The position of the n-th set bit from `start` on, or down from there if n is negative.
Word findNthSet(Word mask, Word start, std::int32_t nth) {
  if (nth == 0) return (shiftRight(mask, start) & 1) != 0 ? start : ~Word{0};
  const int step = nth > 0 ? 1 : -1;
  for (Word position = start; position < 32; position += step) {
    if ((mask >> position & 1) != 0) nth -= step;
    if (nth == 0) return position;
  }
  return ~Word{0};
}

// Each nibble of the selector picks one of the eight bytes; its top bit spreads that byte's sign.
Word permute(Word low, Word high, Word selector) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  Word result = 0;
  for (int index = 0; index < 4; ++index) {
    const Word nibble = selector >> 4 * index;
    Word byte = bytes >> 8 * (nibble & 7) & 0xFF;
    if ((nibble & 8) != 0) byte = byte >= 0x80 ? 0xFF : 0;
    result |= byte << 8 * index;
  }
  return result;
}

// Each named mode of prmt is a choice of four selectors.
Word permuteByMode(Word low, Word high, Word choice, std::uint64_t selectors) {
  return permute(low, high, static_cast<Word>(selectors >> 16 * (choice & 3)));
}

Word lookUp(Word first, Word second, Word third, Word truthTable) {
  Word result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((truthTable >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? first : ~first) & ((row & 2) != 0 ? second : ~second) &
              ((row & 1) != 0 ? third : ~third);
  }
  return result;
}

// A predicate holds a whole warp in one word, so one operation serves all lanes.
template <auto Operation>
void onPredicates(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const LaneMask result =
      Operation(warp.predicate(instruction.sources[0]), warp.predicate(instruction.sources[1]));
  warp.setPredicate(instruction.results[0], result, lanes);
}

void decodePredicateLogic(Decoder& decoder) {
  Handler& handler = decoder.instruction.handler;
  handler = onPredicates<different<LaneMask>>;
  if (decoder.opcode() == "not") {
    decoder.addOperands(kPredicate, {kPredicate});
    decoder.addSource(decoder.symbols().constantRow(1, kPredicate));
    return;
  }
  decoder.addOperands(kPredicate, {kPredicate, kPredicate});
  if (decoder.opcode() == "and") handler = onPredicates<both<LaneMask>>;
  if (decoder.opcode() == "or") handler = onPredicates<either<LaneMask>>;
}

void decodeLogic(Decoder& decoder) {
  const Type type = decoder.takeType();
  if (type == kPredicate) return decodePredicateLogic(decoder);
  withUnsigned(decoder, type, [&]<class T>(T) {
    if (decoder.opcode() == "and") return bind<both<T>>(decoder);
    if (decoder.opcode() == "or") return bind<either<T>>(decoder);
    if (decoder.opcode() == "xor") return bind<different<T>>(decoder);
    bindPlain<invert<T>>(decoder);
  });
}

void decodeShift(Decoder& decoder) {
  const Type type = decoder.takeType();
  if (decoder.opcode() == "shl") {
    return withUnsigned(decoder, type, [&]<class T>(T) { bind<shiftLeft<T>>(decoder); });
  }
  withInteger(decoder, type, [&]<class T>(T) { bind<shiftRight<T>>(decoder); });
}

void decodeFunnelShift(Decoder& decoder) {
  decoder.require({"b32"});
  const bool left = decoder.require({"r", "l"}) == 1;
  const bool clamp = decoder.require({"wrap", "clamp"}) == 1;
  if (left && clamp) return bindPlain<funnelShift<true, true>>(decoder);
  if (left) return bindPlain<funnelShift<true, false>>(decoder);
  if (clamp) return bindPlain<funnelShift<false, true>>(decoder);
  bindPlain<funnelShift<false, false>>(decoder);
}

void decodeUnsignedBits(Decoder& decoder) {
  withUnsigned(decoder, decoder.takeType(), [&]<class T>(T) {
    if (decoder.opcode() == "cnot") return bindPlain<isZero<T>>(decoder);
    if constexpr (sizeof(T) >= 4) {
      if (decoder.opcode() == "popc") return bindPlain<countOnes<T>>(decoder);
      if (decoder.opcode() == "clz") return bindPlain<countLeadingZeros<T>>(decoder);
      if (decoder.opcode() == "brev") return bindPlain<reverse<T>>(decoder);
      return bindPlain<insertField<T>>(decoder);
    }
    decoder.refuse();
  });
}

void decodeSignedBits(Decoder& decoder) {
  withInteger(decoder, decoder.takeType(), [&]<class T>(T) {
    if constexpr (sizeof(T) >= 4) {
      if (decoder.opcode() == "bfe") return bindPlain<extractField<T>>(decoder);
      if (decoder.take("shiftamt")) return bindPlain<findHighest<T, true>>(decoder);
      return bindPlain<findHighest<T, false>>(decoder);
    }
    decoder.refuse();
  });
}

void decodeMask(Decoder& decoder) {
  decoder.require({"b32"});
  if (decoder.require({"wrap", "clamp"}) == 1) return bindPlain<maskOf<true>>(decoder);
  bindPlain<maskOf<false>>(decoder);
}

void decodeExtend(Decoder& decoder) {
  const bool clamp = decoder.require({"wrap", "clamp"}) == 1;
  const auto use = [&]<class T>(T) {
    if (clamp) return bindPlain<extendField<T, true>>(decoder);
    bindPlain<extendField<T, false>>(decoder);
  };
  if (decoder.require({"u32", "s32"}) == 1) return use(std::int32_t{});
  use(Word{});
}

void decodeFindNthSet(Decoder& decoder) {
  decoder.require({"b32"});
  bindPlain<findNthSet>(decoder);
}

void decodePermute(Decoder& decoder) {
  static constexpr std::uint64_t kSelectors[] = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670,
                                                 0x3333'2222'1111'0000, 0x3333'3222'3211'3210,
                                                 0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
  decoder.require({"b32"});
  const std::optional<int> mode = decoder.takeOneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
  if (!mode) return bindPlain<permute>(decoder);
  decoder.addOperands(kU32, {kU32, kU32, kU32});
  decoder.addSource(decoder.symbols().constantRow(kSelectors[*mode], kU64));
  decoder.instruction.handler = Lanewise<permuteByMode>::plain;
}

// Instruction::mode is 1 if "the result is not zero" joins the last source by `or`, not `and`.
void lookUpAndTest(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Lanewise<lookUp>::plain(warp, instruction, lanes);
  LaneMask nonzero = 0;
  forEachLane(lanes, [&](int lane) {
    if (warp.bits(instruction.results[0], lane) != 0) nonzero |= kLaneBits[lane];
  });
  const LaneMask other = warp.predicate(instruction.sources[4]);
  warp.setPredicate(instruction.results[1],
                    instruction.mode == 1 ? nonzero | other : nonzero & other, lanes);
}

void decodeLookUp(Decoder& decoder) {
  decoder.require({"b32"});
  const std::optional<int> join = decoder.takeOneOf({"and", "or"});
  if (!join) return bindPlain<lookUp>(decoder);
  decoder.expectOperands(6);
  if (decoder.items(0).size() != 2) decoder.fail("expected two results");
  decoder.addResult(decoder.items(0)[0], kU32);
  decoder.addResult(decoder.items(0)[1], kPredicate);
  for (std::size_t index = 1; index < 6; ++index) {
    decoder.addSource(decoder.operand(index), index < 5 ? kU32 : kPredicate);
  }
  decoder.instruction.mode = *join;
  decoder.instruction.handler = lookUpAndTest;
}

}  // namespace

InstructionSet bitRules() {
  return {
      {"and", decodeLogic},        {"or", decodeLogic},          {"xor", decodeLogic},
      {"not", decodeLogic},        {"shl", decodeShift},         {"shr", decodeShift},
      {"shf", decodeFunnelShift},  {"cnot", decodeUnsignedBits}, {"popc", decodeUnsignedBits},
      {"clz", decodeUnsignedBits}, {"brev", decodeUnsignedBits}, {"bfi", decodeUnsignedBits},
      {"bfe", decodeSignedBits},   {"bfind", decodeSignedBits},  {"bmsk", decodeMask},
      {"szext", decodeExtend},     {"fns", decodeFindNthSet},    {"prmt", decodePermute},
      {"lop3", decodeLookUp},
  };
}

}  // namespace warpbook::simulator
