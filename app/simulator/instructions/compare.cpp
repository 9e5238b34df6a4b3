// Comparisons and selection.
#include "simulator/instructions/float_modifiers.hpp"
#include "simulator/instructions/formats.hpp"
#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

// Two values stand in exactly one of four relations. A comparison is the set of those that pass.
constexpr std::uint8_t kLess = 1;
constexpr std::uint8_t kEqual = 2;
constexpr std::uint8_t kGreater = 4;
constexpr std::uint8_t kUnordered = 8;
// The bits of Instruction::mode above those say how a third operand joins in.
constexpr std::uint8_t kJoinOr = 16;
constexpr std::uint8_t kJoinXor = 32;

constexpr std::pair<std::string_view, std::uint8_t> kComparisons[] = {
    {"eq", kEqual},
    {"ne", kLess | kGreater},
    {"lt", kLess},
    {"le", kLess | kEqual},
    {"gt", kGreater},
    {"ge", kGreater | kEqual},
    {"lo", kLess},
    {"ls", kLess | kEqual},
    {"hi", kGreater},
    {"hs", kGreater | kEqual},
    {"equ", kUnordered | kEqual},
    {"neu", kUnordered | kLess | kGreater},
    {"ltu", kUnordered | kLess},
    {"leu", kUnordered | kLess | kEqual},
    {"gtu", kUnordered | kGreater},
    {"geu", kUnordered | kGreater | kEqual},
    {"num", kLess | kEqual | kGreater},
    {"nan", kUnordered},
};

LaneMask joined(const Warp& warp, const Instruction& instruction, LaneMask passed) {
  if (instruction.sourceCount < 3) return passed;
  const LaneMask other = warp.predicate(instruction.sources[2]);
  if ((instruction.mode & kJoinOr) != 0) return passed | other;
  return (instruction.mode & kJoinXor) != 0 ? passed ^ other : passed & other;
}

// What `set` writes for true: a floating-point 1, or all ones.
std::uint32_t truthOf(Type type) {
  if (isSmallFloat(type)) return narrow(1, formatOf(type));
  return type == kF32 ? std::bit_cast<std::uint32_t>(1.0F) : ~0U;
}

// `second` is for the upper of a pair of halves, or else the opposite of `first`.
void deliverWords(const Warp& warp, const Instruction& instruction, LaneMask first, LaneMask second,
                  LaneMask lanes) {
  const std::uint32_t truth = truthOf(instruction.type);
  const bool pair = isPair(instruction.sourceType);
  forEachLane(lanes, [&](int lane) {
    std::uint32_t word = hasLane(first, lane) ? truth : 0;
    if (pair) word = (word & 0xFFFF) | (hasLane(second, lane) ? truth << 16 : 0);
    warp.setBits(instruction.results[0], lane, word);
  });
}

void deliver(const Warp& warp, const Instruction& instruction, LaneMask first, LaneMask second,
             LaneMask lanes) {
  first = joined(warp, instruction, first);
  second = joined(warp, instruction, second);
  if (instruction.type != kPredicate) return deliverWords(warp, instruction, first, second, lanes);
  warp.setPredicate(instruction.results[0], first, lanes);
  if (instruction.resultCount == 2) warp.setPredicate(instruction.results[1], second, lanes);
}

void compareHalves(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Format format = formatOf(instruction.sourceType);
  const auto passedAt = [&](int shift) {
    LaneMask passed = 0;
    forEachLane(lanes, [&](int lane) {
      const auto value = [&](Operand source) {
        const std::uint32_t bits = warp.row<std::uint32_t>(source)[lane] >> shift;
        return widen(instruction.flushesSubnormals ? flushed(bits, format) : bits, format);
      };
      const double left = value(instruction.sources[0]);
      const double right = value(instruction.sources[1]);
      const std::uint8_t relation = left < right    ? kLess
                                    : left == right ? kEqual
                                    : left > right  ? kGreater
                                                    : kUnordered;
      if ((instruction.mode & relation) != 0) passed |= kLaneBits[lane];
    });
    return passed;
  };
  const LaneMask first = passedAt(0);
  deliver(warp, instruction, first, isPair(instruction.sourceType) ? passedAt(16) : ~first, lanes);
}

template <class T>
WARPBOOK_VECTORISED void compare(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Source<T> left(warp, instruction.sources[0]);
  const Source<T> right(warp, instruction.sources[1]);
  const auto lanesWhere = [&](std::uint8_t relations, std::uint8_t relation, const auto& holds) {
    LaneMask found = 0;
    if ((relations & relation) == 0) return found;
    for (int lane = 0; lane < kLanes; ++lane) {
      found |= kLaneBits[lane] & -LaneMask{holds(left[lane], right[lane])};
    }
    return found;
  };
  // It may be less work to find the lanes that fail.
  const bool inverts = std::is_integral_v<T>
                           ? std::popcount(instruction.mode % unsigned{kUnordered}) > 1
                           : (instruction.mode & kUnordered) != 0;
  const std::uint8_t wanted = inverts ? ~instruction.mode : instruction.mode;
  const LaneMask found = lanesWhere(wanted, kLess, std::less()) |
                         lanesWhere(wanted, kEqual, std::equal_to()) |
                         lanesWhere(wanted, kGreater, std::greater());
  const LaneMask passed = inverts ? ~found : found;
  deliver(warp, instruction, passed, ~passed, lanes);
}

void decodeCompare(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  for (const auto& [name, relations] : kComparisons) {
    if (instruction.mode == 0 && decoder.take(name)) instruction.mode = relations;
  }
  if (instruction.mode == 0) decoder.refuse();
  const std::optional<int> join = decoder.takeOneOf({"and", "or", "xor"});
  if (join == 1) instruction.mode |= kJoinOr;
  if (join == 2) instruction.mode |= kJoinXor;
  instruction.type = decoder.opcode() == "set" ? decoder.takeType() : kPredicate;
  instruction.sourceType = decoder.takeType();
  instruction.flushesSubnormals = decoder.take("ftz");
  decoder.refuseLeftovers();

  decoder.expectOperands(join ? 4 : 3);
  if (decoder.items(0).size() > 2) decoder.fail("too many results");
  for (const ptx::Expression& result : decoder.items(0)) {
    decoder.addResult(result, instruction.type);
  }
  decoder.addSource(decoder.operand(1), instruction.sourceType);
  decoder.addSource(decoder.operand(2), instruction.sourceType);
  if (join) decoder.addSource(decoder.operand(3), kPredicate);

  if (isSmallFloat(instruction.sourceType)) {
    if (!isHalf(instruction.sourceType)) decoder.refuse();
    instruction.handler = compareHalves;
    return;
  }
  const auto use = [&]<class T>(T) { instruction.handler = compare<T>; };
  if (instruction.sourceType.kind != Kind::Float)
    return withInteger(decoder, instruction.sourceType, use);
  withFloat(decoder, instruction.sourceType, use);
  applyFloatModifiers(decoder);
}

// In the order of the modifiers in decodeTest. PTX counts zero as normal.
template <class T>
void test(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  LaneMask passed = 0;
  forEachLane(lanes, [&](int lane) {
    const T value = warp.row<T>(instruction.sources[0])[lane];
    const bool answers[] = {std::isfinite(value),
                            std::isinf(value),
                            !std::isnan(value),
                            std::isnan(value),
                            std::isnormal(value) || value == 0,
                            std::fpclassify(value) == FP_SUBNORMAL};
    if (answers[instruction.mode]) passed |= kLaneBits[lane];
  });
  warp.setPredicate(instruction.results[0], passed, lanes);
}

void decodeTest(Decoder& decoder) {
  decoder.instruction.mode =
      decoder.require({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const Type type = decoder.takeType();
  decoder.addOperands(kPredicate, {type});
  withFloat(decoder, type, [&]<class T>(T) { decoder.instruction.handler = test<T>; });
}

template <class T>
T pick(T ifTrue, T ifFalse, bool condition) {
  return condition ? ifTrue : ifFalse;
}

void decodeSelect(Decoder& decoder) {
  const Type type = decoder.takeType();
  withUnsigned(decoder, type, [&]<class T>(T) { bind<pick<T>>(decoder, type); });
}

// The first source if the third is at least zero, which a NaN is not.
void selectBySign(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    auto bits = static_cast<std::uint32_t>(warp.bits(instruction.sources[2], lane));
    if (instruction.flushesSubnormals) bits = static_cast<std::uint32_t>(flushed(bits, kF32));
    const bool first = instruction.sourceType == kF32 ? std::bit_cast<float>(bits) >= 0
                                                      : static_cast<std::int32_t>(bits) >= 0;
    warp.setBits(instruction.results[0], lane, warp.bits(instruction.sources[first ? 0 : 1], lane));
  });
}

void decodeSelectBySign(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  const Type type = decoder.takeType();
  instruction.sourceType = decoder.require({"s32", "f32"}) == 0 ? kS32 : kF32;
  instruction.flushesSubnormals = instruction.sourceType == kF32 && decoder.take("ftz");
  if (type.bytes < 2) decoder.refuse();
  decoder.addOperands(type, {type, type, instruction.sourceType});
  instruction.handler = selectBySign;
}

}  // namespace

InstructionSet compareRules() {
  return {{"setp", decodeCompare},
          {"set", decodeCompare},
          {"testp", decodeTest},
          {"selp", decodeSelect},
          {"slct", decodeSelectBySign}};
}

}  // namespace warpbook::simulator
