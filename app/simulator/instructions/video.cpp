// Integer arithmetic on the bytes and half words of a register: PTX's video instructions, dot
// products, and the .u16x2 and .s16x2 types. One handler serves all, told by two constant operands.
#include <algorithm>
#include <charconv>

#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

using Word = std::uint32_t;
using Wide = std::int64_t;

enum class Step : std::uint8_t {
  Add,
  Subtract,
  Distance,
  Minimum,
  Maximum,
  Average,
  Multiply,
  ShiftLeft,
  ShiftRight,
  Compare,
};

// The two sources lie side by side, cut into fields. Nibble n of `picks` numbers the field that
// goes into field n of the result.
struct Fields {
  std::uint16_t picks = 0;
  std::uint8_t width = 32;
  bool isSigned = false;
};

struct Inputs {
  Fields left;
  Fields right;
};

struct Recipe {
  Step step = Step::Add;
  bool accumulates = false;  // onto the third source, or else that gives the fields not written
  std::uint8_t written = 1;  // bit n stands for field n of the result
  std::uint8_t width = 32;
  bool isSigned = false;
  bool saturates = false;
  std::uint8_t options = 0;
  std::uint8_t scale = 0;  // vmad's shift to the right
};

// The options. A comparison's are the relations that pass.
constexpr std::uint8_t kLess = 1;
constexpr std::uint8_t kEqual = 2;
constexpr std::uint8_t kGreater = 4;
constexpr std::uint8_t kWrapsShift = 8;
constexpr std::uint8_t kRectifies = 16;
constexpr std::uint8_t kNegatesProduct = 32;
constexpr std::uint8_t kNegatesAddend = 64;
constexpr std::uint8_t kAddsOne = 128;

std::int64_t fieldOf(std::uint64_t both, Fields fields, int index) {
  const Type type{fields.isSigned ? Kind::Signed : Kind::Unsigned,
                  static_cast<std::uint8_t>(fields.width / 8)};
  return static_cast<std::int64_t>(
      extend(both >> (fields.picks >> 4 * index & 15) * fields.width, type));
}

Wide clamped(Wide value, int width, bool isSigned) {
  const Wide lowest = isSigned ? -(Wide{1} << (width - 1)) : 0;
  return std::clamp(value, lowest, lowest + (Wide{1} << width) - 1);
}

Wide apply(Step step, Wide left, Wide right, std::uint8_t options) {
  const int count =
      static_cast<int>(options == kWrapsShift ? right & 31 : std::min<Wide>(right, 32));
  switch (step) {
    case Step::Add:
      return left + right;
    case Step::Subtract:
      return left - right;
    case Step::Distance:
      return std::max(left, right) - std::min(left, right);
    case Step::Minimum:
      return std::min(left, right);
    case Step::Maximum:
      return std::max(left, right);
    case Step::Average:
      return (left + right + (left + right >= 0 ? 1 : 0)) >> 1;
    case Step::Multiply:
      return left * right;
    case Step::ShiftLeft:
      return static_cast<Word>(left << count);
    case Step::ShiftRight:
      return left >> count;
    default:
      return (options & (left < right ? kLess : left == right ? kEqual : kGreater)) != 0 ? 1 : 0;
  }
}

Word onFields(Word first, Word second, Word third, std::uint64_t inputBits,
              std::uint64_t recipeBits) {
  const auto inputs = std::bit_cast<Inputs>(inputBits);
  const auto recipe = std::bit_cast<Recipe>(recipeBits);
  const std::uint64_t both = std::uint64_t{second} << 32 | first;
  Wide result = third;
  forEachLane(recipe.written, [&](int index) {
    Wide value = apply(recipe.step, fieldOf(both, inputs.left, index),
                       fieldOf(both, inputs.right, index), recipe.options);
    if (recipe.saturates) value = clamped(value, recipe.width, recipe.isSigned);
    if (recipe.options == kRectifies) value = std::max<Wide>(value, 0);
    if (recipe.accumulates) {
      result += value;
      return;
    }
    const int position = index * recipe.width;
    const Wide mask = ((Wide{1} << recipe.width) - 1) << position;
    result = (result & ~mask) | (value << position & mask);
  });
  return static_cast<Word>(result);
}

Word multiplyAdd(Word first, Word second, Word third, std::uint64_t inputBits,
                 std::uint64_t recipeBits) {
  const auto inputs = std::bit_cast<Inputs>(inputBits);
  const auto recipe = std::bit_cast<Recipe>(recipeBits);
  const std::uint64_t both = std::uint64_t{second} << 32 | first;
  const bool negatesProduct = (recipe.options & kNegatesProduct) != 0;
  const bool negatesAddend = (recipe.options & kNegatesAddend) != 0;
  const bool isSigned =
      inputs.left.isSigned || inputs.right.isSigned || negatesProduct || negatesAddend;
  // The card takes whole words as signed here, whatever their type.
  const Wide product = Wide{static_cast<std::int32_t>(fieldOf(both, inputs.left, 0))} *
                       static_cast<std::int32_t>(fieldOf(both, inputs.right, 0));
  const Wide addend = static_cast<std::int32_t>(third);
  const Wide sum = (negatesProduct ? -product : product) + (negatesAddend ? -addend : addend) +
                   (recipe.options == kAddsOne ? 1 : 0);
  const Wide scaled = isSigned ? sum >> recipe.scale
                               : static_cast<Wide>(static_cast<std::uint64_t>(sum) >> recipe.scale);
  return static_cast<Word>(recipe.saturates ? clamped(scaled, 32, isSigned) : scaled);
}

// An operand such as -%r1.b2.
struct Decorated {
  ptx::Expression bare;
  bool minus = false;
  std::uint8_t width = 0;  // of the fields that its suffix names; 0 if it has none
  std::uint16_t picks = 0;
  std::size_t count = 0;
};

Decorated undress(const Decoder& decoder, std::size_t index) {
  Decorated operand{.bare = decoder.operand(index)};
  std::string& name = operand.bare.name;
  operand.minus = decoder.opcode() == "vmad" && name.starts_with('-');
  if (operand.minus) name.erase(0, 1);
  const std::size_t dot = name.find('.');
  if (dot == name.npos) return operand;

  const std::string suffix = name.substr(dot + 1);
  name.resize(dot);
  const bool bytes = suffix.starts_with('b');
  operand.width = bytes ? 8 : 16;
  operand.count = suffix.size() - 1;
  if ((!bytes && !suffix.starts_with('h')) || operand.count < 1 || operand.count > 4 ||
      suffix.find_first_not_of(bytes ? "01234567" : "0123", 1) != suffix.npos) {
    decoder.fail("unknown selector ." + suffix);
  }
  std::from_chars(suffix.data() + 1, suffix.data() + suffix.size(), operand.picks, 16);
  return operand;
}

// Without a suffix, a source gives its own fields in order. `side` is 1 for the second source.
Fields ownFields(int side, int width, bool isSigned) {
  const int first = side * 32 / width;
  return {static_cast<std::uint16_t>(0x3210 + 0x1111 * first), static_cast<std::uint8_t>(width),
          isSigned};
}

Fields fieldsOf(const Decoder& decoder, int side, int width, bool isSigned) {
  const Decorated operand = undress(decoder, 1 + side);
  if (operand.width == 0) return ownFields(side, width, isSigned);
  if (width == operand.width && operand.count == 32U / width) {
    return {operand.picks, operand.width, isSigned};
  }
  if (width != 32 || operand.picks >= 32 / operand.width) decoder.fail("wrong selector");
  const int field = side * 32 / operand.width + operand.picks;
  return {static_cast<std::uint16_t>(0x1111 * field), operand.width, isSigned};
}

bool takeSign(Decoder& decoder) {
  const Type type = decoder.takeType();
  if (type != kS32 && type != kU32) decoder.refuse();
  return type == kS32;
}

void finish(Decoder& decoder, const Inputs& inputs, const Recipe& recipe) {
  decoder.refuseLeftovers();
  if (decoder.operandCount() != 3) decoder.expectOperands(4);
  decoder.addResult(undress(decoder, 0).bare, kU32);
  for (std::size_t index = 1; index < decoder.operandCount(); ++index) {
    decoder.addSource(undress(decoder, index).bare, kU32);
  }
  ptx::Symbols& symbols = decoder.symbols();
  if (decoder.operandCount() == 3) decoder.addSource(symbols.constantRow(0, kU32));
  decoder.addSource(symbols.constantRow(std::bit_cast<std::uint64_t>(inputs), kU64));
  decoder.addSource(symbols.constantRow(std::bit_cast<std::uint64_t>(recipe), kU64));
  decoder.instruction.handler =
      decoder.opcode() == "vmad" ? Lanewise<multiplyAdd>::plain : Lanewise<onFields>::plain;
}

void takeOptions(Decoder& decoder, Recipe& recipe) {
  if (recipe.step == Step::Compare) {
    recipe.options = 1 + decoder.require({"lt", "eq", "le", "gt", "ne", "ge"});
  } else if (recipe.step == Step::ShiftLeft || recipe.step == Step::ShiftRight) {
    if (decoder.require({"clamp", "wrap"}) == 1) recipe.options = kWrapsShift;
  } else if (recipe.step == Step::Multiply) {
    if (decoder.take("po")) recipe.options = kAddsOne;
    if (undress(decoder, 1).minus != undress(decoder, 2).minus) recipe.options |= kNegatesProduct;
    if (undress(decoder, 3).minus) recipe.options |= kNegatesAddend;
    if (const auto scale = decoder.takeOneOf({"shr7", "shr15"})) recipe.scale = 7 + 8 * *scale;
    return;
  }
  recipe.accumulates = decoder.take("add");
}

void decodeVideo(Decoder& decoder, Step step) {
  const char last = decoder.opcode().back();
  const int count = last == '4' ? 4 : last == '2' ? 2 : 1;
  const int width = 32 / count;
  // On one field, the card contradicts the PTX reference in .sat, .min, .max and a result in .h1.
  // Those are refused.
  const bool maySaturate = count > 1 || step == Step::Multiply;
  Recipe recipe{.step = step,
                .written = static_cast<std::uint8_t>((1 << count) - 1),
                .width = static_cast<std::uint8_t>(width),
                .isSigned = step != Step::Compare && takeSign(decoder),
                .saturates = maySaturate && decoder.take("sat")};
  const Inputs inputs{fieldsOf(decoder, 0, width, takeSign(decoder)),
                      fieldsOf(decoder, 1, width, takeSign(decoder))};
  takeOptions(decoder, recipe);
  if (const Decorated result = undress(decoder, 0); result.width != 0) {
    recipe.width = result.width;
    recipe.written = 0;
    for (std::size_t index = 0; index < result.count; ++index) {
      recipe.written |= 1 << (result.picks >> 4 * index & 15);
    }
    const bool fits = count == 1 ? result.count == 1 : result.width == width;
    if (!fits || recipe.written >> 32 / result.width != 0) decoder.fail("wrong selector");
    if (count == 1 && result.width == 16 && result.picks == 1) decoder.refuse();
  }
  finish(decoder, inputs, recipe);
}

template <Step Chosen>
void decodeVideo(Decoder& decoder) {
  decodeVideo(decoder, Chosen);
}

void decodeDotProduct(Decoder& decoder) {
  const bool four = decoder.opcode() == "dp4a";
  Inputs inputs{ownFields(0, four ? 8 : 16, takeSign(decoder)), ownFields(1, 8, takeSign(decoder))};
  if (!four && decoder.require({"lo", "hi"}) == 1) inputs.right.picks >>= 8;
  decoder.expectOperands(4);
  const std::uint8_t written = four ? 0b1111 : 0b11;
  finish(decoder, inputs, {.step = Step::Multiply, .accumulates = true, .written = written});
}

template <Step Chosen>
void decodePair(Decoder& decoder) {
  const bool isSigned = decoder.require({"u16x2", "s16x2"}) == 1;
  Recipe recipe{.step = Chosen, .written = 0b11, .width = 16};
  if (Chosen != Step::Add && decoder.take("relu")) recipe.options = kRectifies;
  decoder.expectOperands(3);
  finish(decoder, {ownFields(0, 16, isSigned), ownFields(1, 16, isSigned)}, recipe);
}

}  // namespace

InstructionSet videoRules() {
  InstructionSet rules{{"dp2a", decodeDotProduct},
                       {"dp4a", decodeDotProduct},
                       {"vmad", decodeVideo<Step::Multiply>},
                       {"vshl", decodeVideo<Step::ShiftLeft>},
                       {"vshr", decodeVideo<Step::ShiftRight>}};
  rules["vadd"] = rules["vadd2"] = rules["vadd4"] = decodeVideo<Step::Add>;
  rules["vsub"] = rules["vsub2"] = rules["vsub4"] = decodeVideo<Step::Subtract>;
  rules["vabsdiff"] = rules["vabsdiff2"] = rules["vabsdiff4"] = decodeVideo<Step::Distance>;
  rules["vmin"] = rules["vmin2"] = rules["vmin4"] = decodeVideo<Step::Minimum>;
  rules["vmax"] = rules["vmax2"] = rules["vmax4"] = decodeVideo<Step::Maximum>;
  rules["vset"] = rules["vset2"] = rules["vset4"] = decodeVideo<Step::Compare>;
  rules["vavrg2"] = rules["vavrg4"] = decodeVideo<Step::Average>;
  return rules;
}

InstructionSet pairRules() {
  return {{"add", decodePair<Step::Add>},
          {"min", decodePair<Step::Minimum>},
          {"max", decodePair<Step::Maximum>}};
}

}  // namespace warpbook::simulator
