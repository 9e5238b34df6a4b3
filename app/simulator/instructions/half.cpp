// Arithmetic on f16 and bf16 values, and on pairs of them.
#include "simulator/instructions/float_modifiers.hpp"
#include "simulator/instructions/formats.hpp"

namespace warpbook::simulator {
namespace {

// Instruction::mode holds this, or for min and max how they choose.
constexpr std::uint8_t kRectifies = 8;

using Values = std::array<double, 3>;
using Operation = double (*)(const Values& values, std::uint8_t mode);

// A product of two halves is exact in a double.
double add(const Values& values, std::uint8_t /*mode*/) { return stickySum(values[0], values[1]); }

double subtract(const Values& values, std::uint8_t /*mode*/) {
  return stickySum(values[0], -values[1]);
}

double multiply(const Values& values, std::uint8_t /*mode*/) { return values[0] * values[1]; }

double multiplyAdd(const Values& values, std::uint8_t mode) {
  const double sum = stickySum(values[0] * values[1], values[2]);
  return mode == kRectifies ? rectified(sum) : sum;
}

double negate(const Values& values, std::uint8_t /*mode*/) { return -values[0]; }
double absolute(const Values& values, std::uint8_t /*mode*/) { return std::abs(values[0]); }
double extreme(const Values& values, std::uint8_t mode) {
  return choose(values[0], values[1], mode);
}
double powerOfTwo(const Values& values, std::uint8_t /*mode*/) { return std::exp2(values[0]); }

double hyperbolicTangent(const Values& values, std::uint8_t /*mode*/) {
  return std::tanh(values[0]);
}

// Whether it is subnormal when rounded to all the digits that a normal number has.
bool isTiny(double value, Format format) {
  return narrow(2 * std::abs(value), format) >> format.fractionBits < 2;
}

void computeWith(Operation operation, const Warp& warp, const Instruction& instruction,
                 LaneMask lanes) {
  const Format format = formatOf(instruction.type);
  const bool flushes = instruction.flushesSubnormals;
  forEachLane(lanes, [&](int lane) {
    std::uint32_t result = 0;
    for (int shift = 0; shift < 8 * instruction.type.bytes; shift += format.width) {
      Values values{};
      for (int index = 0; index < instruction.sourceCount; ++index) {
        const std::uint32_t bits = warp.row<std::uint32_t>(instruction.sources[index])[lane];
        values[index] = widen(flushes ? flushed(bits >> shift, format) : bits >> shift, format);
      }
      double value = operation(values, instruction.mode);
      if (flushes && isTiny(value, format)) value = std::copysign(0.0, value);
      result |= narrow(instruction.saturates ? saturated(value) : value, format) << shift;
    }
    warp.row<std::uint32_t>(instruction.results[0])[lane] = result;
  });
}

template <Operation Compute>
void compute(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  computeWith(Compute, warp, instruction, lanes);
}

void decodeWith(Decoder& decoder, Handler handler, std::size_t sources) {
  Instruction& instruction = decoder.instruction;
  const std::string& opcode = decoder.opcode();
  instruction.type = decoder.takeType();
  if (!isHalf(instruction.type)) decoder.refuse();
  decoder.take("rn");
  instruction.flushesSubnormals = decoder.take("ftz");
  instruction.saturates = decoder.take("sat");
  if (opcode == "min" || opcode == "max") instruction.mode = takeChoice(decoder);
  if (opcode == "fma" && decoder.take("relu")) instruction.mode = kRectifies;
  if (decoder.take("approx")) instruction.unit = Unit::Slow;
  decoder.refuseLeftovers();

  decoder.expectOperands(1 + sources);
  decoder.addResult(decoder.operand(0), instruction.type);
  for (std::size_t index = 1; index <= sources; ++index) {
    decoder.addSource(decoder.operand(index), instruction.type);
  }
  instruction.handler = handler;
}

template <Operation Compute, std::size_t Sources>
void decodeHalf(Decoder& decoder) {
  decodeWith(decoder, compute<Compute>, Sources);
}

}  // namespace

InstructionSet halfRules() {
  return {
      {"add", decodeHalf<add, 2>},        {"sub", decodeHalf<subtract, 2>},
      {"mul", decodeHalf<multiply, 2>},   {"fma", decodeHalf<multiplyAdd, 3>},
      {"neg", decodeHalf<negate, 1>},     {"abs", decodeHalf<absolute, 1>},
      {"min", decodeHalf<extreme, 2>},    {"max", decodeHalf<extreme, 2>},
      {"ex2", decodeHalf<powerOfTwo, 1>}, {"tanh", decodeHalf<hyperbolicTangent, 1>},
  };
}

}  // namespace warpbook::simulator
