// Integer arithmetic. It wraps around, so it is done on unsigned types wherever the sign is moot.
#include <algorithm>

#include "simulator/instructions/lanewise.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {
namespace {

using Unsigned128 = __uint128_t;

template <class T>
using WideUnsigned =
    std::conditional_t<sizeof(T) == 2, std::uint32_t,
                       std::conditional_t<sizeof(T) == 4, std::uint64_t, Unsigned128>>;

template <class T>
T add(T left, T right) {
  return left + right;
}

template <class T>
T subtract(T left, T right) {
  return left - right;
}

template <class T>
T multiplyLow(T left, T right) {
  return static_cast<T>(Cell<T>{left} * right);
}

// Widening a signed value extends its sign, so the unsigned product has the right bits.
template <class T>
WideUnsigned<T> multiplyWide(T left, T right) {
  return static_cast<WideUnsigned<T>>(left) * static_cast<WideUnsigned<T>>(right);
}

template <class T>
std::make_unsigned_t<T> multiplyHigh(T left, T right) {
  return static_cast<std::make_unsigned_t<T>>(multiplyWide(left, right) >> 8 * sizeof(T));
}

template <auto Multiply, class T, class Sum = decltype(Multiply(T{}, T{}))>
Sum multiplyAdd(T left, T right, Sum addend) {
  return Multiply(left, right) + addend;
}

template <class T, int Shift>
std::uint32_t multiply24(T left, T right) {
  const auto low24 = [](T value) { return std::int64_t{static_cast<T>(value << 8) >> 8}; };
  return static_cast<std::uint32_t>(low24(left) * low24(right) >> Shift);
}

template <class T>
T negate(T value) {
  return static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(value));
}

template <class T>
T absolute(T value) {
  return value < 0 ? negate(value) : value;
}

// PTX leaves division by zero open. These are an H100's answers.
template <class T>
T divide(T left, T right) {
  if (right == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && right == static_cast<T>(-1)) return negate(left);
  return static_cast<T>(left / right);
}

template <class T>
T remainder(T left, T right) {
  if (right == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && right == static_cast<T>(-1)) return 0;
  return static_cast<T>(left % right);
}

template <class T>
T minimum(T left, T right) {
  return left < right ? left : right;
}

template <class T>
T maximum(T left, T right) {
  return left < right ? right : left;
}

template <class T, class Bits = std::make_unsigned_t<T>>
Bits addDifference(T left, T right, Bits addend) {
  return addend + static_cast<Bits>(maximum(left, right)) - static_cast<Bits>(minimum(left, right));
}

template <int Sign>
std::int32_t addSaturating(std::int32_t left, std::int32_t right) {
  const std::int64_t sum = left + Sign * std::int64_t{right};
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(sum, INT32_MIN, INT32_MAX));
}

template <auto Multiply>
std::int32_t multiplyAddSaturating(std::int32_t left, std::int32_t right, std::int32_t addend) {
  return addSaturating<1>(static_cast<std::int32_t>(Multiply(left, right)), addend);
}

template <auto Choose>
std::int32_t atLeastZero(std::int32_t left, std::int32_t right) {
  return std::max(Choose(left, right), 0);
}

enum class Carrying : std::uint8_t { Add, Subtract, MultiplyLow, MultiplyHigh };

// One link in a chain of add.cc, addc and their kin. The last source is the carry coming in.
// The card subtracts by adding the complement, so there a carry means that nothing was borrowed.
void carryChain(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto kind = static_cast<Carrying>(instruction.mode);
  const Type raw{Kind::Bits, instruction.type.bytes};
  const int width = 8 * raw.bytes;
  const LaneMask carryIn = warp.predicate(instruction.sources[instruction.sourceCount - 1]);
  LaneMask carryOut = 0;
  forEachLane(lanes, [&](int lane) {
    const auto source = [&](int index, Type type) {
      const std::uint64_t bits = extend(warp.bits(instruction.sources[index], lane), type);
      return type.kind == Kind::Signed ? Unsigned128(static_cast<std::int64_t>(bits)) : bits;
    };
    Unsigned128 left = source(0, raw);
    if (kind >= Carrying::MultiplyLow) {
      const Unsigned128 product = source(0, instruction.type) * source(1, instruction.type);
      left = extend(product >> (kind == Carrying::MultiplyHigh ? width : 0), raw);
    }
    Unsigned128 right = source(instruction.sourceCount - 2, raw);
    if (kind == Carrying::Subtract) right = extend(~right, raw);
    const Unsigned128 result = left + right + (carryIn >> lane & 1);
    warp.setBits(instruction.results[0], lane, static_cast<std::uint64_t>(result));
    if (result >> width != 0) carryOut |= kLaneBits[lane];
  });
  if (instruction.resultCount == 2) warp.setPredicate(instruction.results[1], carryOut, lanes);
}

// False if the statement neither reads nor writes the carry flag.
bool decodeCarrying(Decoder& decoder, Carrying kind) {
  const bool writes = decoder.take("cc");
  const bool reads = decoder.opcode().ends_with('c');
  if (!writes && !reads) return false;

  const Type type = decoder.takeType();
  if (type.bytes < 4 || !isInteger(type)) decoder.refuse();
  if (kind == Carrying::MultiplyLow) {
    if (decoder.require({"lo", "hi"}) == 1) kind = Carrying::MultiplyHigh;
    decoder.addOperands(type, {type, type, type});
  } else {
    decoder.addOperands(type, {type, type});
  }
  ptx::Symbols& symbols = decoder.symbols();
  const Operand none = symbols.constantRow(kind == Carrying::Subtract ? 1 : 0, kPredicate);
  decoder.addSource(reads ? symbols.carryFlag() : none);
  if (writes) decoder.addResult(symbols.carryFlag());
  decoder.instruction.type = type;
  decoder.instruction.mode = static_cast<std::uint8_t>(kind);
  decoder.instruction.handler = carryChain;
  return true;
}

void decodeAdd(Decoder& decoder) {
  if (decodeCarrying(decoder, Carrying::Add)) return;
  const Type type = decoder.takeType();
  if (type == kS32 && decoder.take("sat")) return bindPlain<addSaturating<1>>(decoder);
  withUnsigned(decoder, type, [&]<class T>(T) { bind<add<T>>(decoder); });
}

void decodeSubtract(Decoder& decoder) {
  if (decodeCarrying(decoder, Carrying::Subtract)) return;
  const Type type = decoder.takeType();
  if (type == kS32 && decoder.take("sat")) return bindPlain<addSaturating<-1>>(decoder);
  withUnsigned(decoder, type, [&]<class T>(T) { bind<subtract<T>>(decoder); });
}

template <auto Multiply, class T>
void bindProduct(Decoder& decoder) {
  if (decoder.opcode() == "mul") return bind<Multiply>(decoder);
  bind<multiplyAdd<Multiply, T>>(decoder);
}

void decodeMultiply(Decoder& decoder) {
  if (decoder.opcode() != "mul" && decodeCarrying(decoder, Carrying::MultiplyLow)) return;
  const Type type = decoder.takeType();
  const int half = decoder.require({"lo", "hi", "wide"});
  if (half == 0) {
    return withUnsigned(decoder, type,
                        [&]<class T>(T) { bindProduct<multiplyLow<T>, T>(decoder); });
  }
  if (half == 1 && type == kS32 && decoder.take("sat")) {
    return bindPlain<multiplyAddSaturating<multiplyHigh<std::int32_t>>>(decoder);
  }
  withInteger(decoder, type, [&]<class T>(T) {
    if (half == 1) {
      if (decoder.opcode() == "mul") return bindPlain<multiplyHigh<T>>(decoder);
      return bindPlain<multiplyAdd<multiplyHigh<T>, T>>(decoder);
    }
    if constexpr (sizeof(T) < 8) return bindProduct<multiplyWide<T>, T>(decoder);
    decoder.refuse();
  });
}

void decodeMultiply24(Decoder& decoder) {
  const bool high = decoder.require({"lo", "hi"}) == 1;
  if (high && decoder.take("sat")) {
    decoder.require({"s32"});
    return bindPlain<multiplyAddSaturating<multiply24<std::int32_t, 16>>>(decoder);
  }
  const auto use = [&]<class T>(T) {
    if (decoder.opcode() == "mad24") {
      if (high) return bindPlain<multiplyAdd<multiply24<T, 16>, T>>(decoder);
      return bindPlain<multiplyAdd<multiply24<T, 0>, T>>(decoder);
    }
    if (high) return bindPlain<multiply24<T, 16>>(decoder);
    bindPlain<multiply24<T, 0>>(decoder);
  };
  if (decoder.require({"u32", "s32"}) == 1) return use(std::int32_t{});
  use(std::uint32_t{});
}

void divideAndTell(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!warp.block->launch.observers.empty()) {
    LaneMask zeros = 0;
    forEachLane(lanes, [&](int lane) {
      if (extend(warp.bits(instruction.sources[1], lane), instruction.type) == 0)
        zeros |= kLaneBits[lane];
    });
    if (zeros != 0) tell(*warp.block, &Observer::dividingByZero, warp, instruction, zeros);
  }
  instruction.plain(warp, instruction, lanes);
}

void decodeDivide(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  instruction.unit = Unit::Slow;
  instruction.type = decoder.takeType();
  withInteger(decoder, instruction.type, [&]<class T>(T) {
    if (decoder.opcode() == "div") return bindPlain<divide<T>>(decoder);
    bindPlain<remainder<T>>(decoder);
  });
  instruction.plain = std::exchange(instruction.handler, divideAndTell);
}

void decodeSign(Decoder& decoder) {
  withUnsigned(decoder, decoder.takeType(), [&]<class T>(T) {
    if (decoder.opcode() == "neg") return bindPlain<negate<T>>(decoder);
    bindPlain<absolute<std::make_signed_t<T>>>(decoder);
  });
}

void decodeOrdering(Decoder& decoder) {
  const Type type = decoder.takeType();
  if (type == kS32 && decoder.opcode() != "sad" && decoder.take("relu")) {
    if (decoder.opcode() == "min") return bindPlain<atLeastZero<minimum<std::int32_t>>>(decoder);
    return bindPlain<atLeastZero<maximum<std::int32_t>>>(decoder);
  }
  withInteger(decoder, type, [&]<class T>(T) {
    if constexpr (sizeof(T) == 4) {
      if (decoder.opcode() == "min") return bind<minimum<T>>(decoder);
      if (decoder.opcode() == "max") return bind<maximum<T>>(decoder);
    }
    if (decoder.opcode() == "min") return bindPlain<minimum<T>>(decoder);
    if (decoder.opcode() == "max") return bindPlain<maximum<T>>(decoder);
    bindPlain<addDifference<T>>(decoder);
  });
}

}  // namespace

InstructionSet integerRules() {
  return {
      {"add", decodeAdd},          {"addc", decodeAdd},         {"sub", decodeSubtract},
      {"subc", decodeSubtract},    {"mul", decodeMultiply},     {"mad", decodeMultiply},
      {"madc", decodeMultiply},    {"mul24", decodeMultiply24}, {"div", decodeDivide},
      {"rem", decodeDivide},       {"neg", decodeSign},         {"abs", decodeSign},
      {"min", decodeOrdering},     {"max", decodeOrdering},     {"sad", decodeOrdering},
      {"mad24", decodeMultiply24},
  };
}

}  // namespace warpbook::simulator
