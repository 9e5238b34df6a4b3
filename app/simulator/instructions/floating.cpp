// Single and double precision arithmetic. An .approx instruction gets the exact answer, rounded,
// which is within the error that PTX allows it.
#include "simulator/instructions/float_modifiers.hpp"
#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

// A double that is NaN passes through an operation, made quiet but with its sign and payload. Of
// two, the card keeps the second, and the host might keep either.
template <class T>
T unlessOutranked(T value, T other) {
  return std::is_same_v<T, double> && std::isnan(other) ? other : value;
}

template <class T>
T keepingNan(T source, T result) {
  return std::is_same_v<T, double> && std::isnan(source) ? source + source : result;
}

template <class T>
T add(T left, T right) {
  return unlessOutranked(left, right) + right;
}

template <class T>
T subtract(T left, T right) {
  return unlessOutranked(left, right) - right;
}

template <class T>
T multiply(T left, T right) {
  return unlessOutranked(left, right) * right;
}

template <class T>
T multiplyAdd(T left, T right, T addend) {
  const T kept = unlessOutranked(unlessOutranked(left, addend), right);
  return keepingNan(kept, std::fma(left, right, addend));
}

template <class T>
T divide(T left, T right) {
  return left / right;
}

// It multiplies by a reciprocal, which is zero for a divisor this large.
float divideApproximately(float left, float right) {
  return std::abs(right) > 0x1p126F ? left * std::copysign(0.0F, right) : left / right;
}

template <class T>
T negate(T value) {
  return keepingNan(value, -value);
}

template <class T>
T absolute(T value) {
  return keepingNan(value, std::abs(value));
}

// On raw bits, since it leaves a NaN's other bits as they are.
template <class Bits>
Bits copySign(Bits sign, Bits magnitude) {
  constexpr Bits kMagnitude = ~Bits{0} >> 1;
  return (sign & ~kMagnitude) | (magnitude & kMagnitude);
}

// A NaN loses to a number, and -0 is less than +0.
template <class T>
T lesser(T left, T right) {
  const bool tiesLower = (left == right) & (std::copysign(T{1}, left) < 0);
  return (left < right) | tiesLower | std::isnan(right) ? left : right;
}

template <class T>
T minimum(T left, T right) {
  return std::isnan(left) ? keepingNan(right, right) : lesser(left, right);
}

template <class T>
T maximum(T left, T right) {
  return std::isnan(left) ? keepingNan(right, right) : -lesser(-left, -right);
}

// min and max with .NaN or .xorsign.abs, which are in Instruction::mode.
void chooseWithOptions(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto row = [&](Operand operand) -> Row<float>& { return warp.row<float>(operand); };
  forEachLane(lanes, [&](int lane) {
    const double chosen = choose(row(instruction.sources[0])[lane],
                                 row(instruction.sources[1])[lane], instruction.mode);
    row(instruction.results[0])[lane] = canonical(static_cast<float>(chosen));
  });
}

template <class T>
T reciprocal(T value) {
  return 1 / value;
}

template <class T>
T squareRoot(T value) {
  return std::sqrt(value);
}

template <class T>
T reciprocalRoot(T value) {
  return static_cast<T>(1 / std::sqrt(double{value}));
}

// rcp.approx.ftz.f64 and rsqrt.approx.ftz.f64 read and write only the upper word of a double.
template <auto Operation>
std::uint64_t onUpperWord(std::uint64_t bits) {
  constexpr std::uint64_t kUpperWord = 0xFFFFFFFF00000000;
  const double result = Operation(std::bit_cast<double>(flushed(bits & kUpperWord, kF64)));
  if (std::isnan(result)) return kUpperWord >> 1 & kUpperWord;
  return flushed(std::bit_cast<std::uint64_t>(result), kF64) & kUpperWord;
}

float sine(float value) { return std::sin(value); }
float cosine(float value) { return std::cos(value); }
float powerOfTwo(float value) { return std::exp2(value); }
float logarithm(float value) { return std::log2(value); }
float hyperbolicTangent(float value) { return std::tanh(value); }

template <class T>
void bindBasic(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  if (opcode == "add") return bind<add<T>>(decoder);
  if (opcode == "sub") return bind<subtract<T>>(decoder);
  if (opcode == "mul") return bind<multiply<T>>(decoder);
  if (opcode == "fma" || opcode == "mad") return bind<multiplyAdd<T>>(decoder);
  if (opcode == "neg") return bind<negate<T>>(decoder);
  if (opcode == "abs") return bind<absolute<T>>(decoder);
  if (opcode == "copysign") {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return bind<copySign<Bits>>(decoder, typeOf<T>());
  }
  decoder.instruction.mode = takeChoice(decoder);
  if ((decoder.instruction.mode & ~kChoosesGreater) != 0) {
    if (sizeof(T) != 4) decoder.refuse();
    decoder.addOperands(kF32, {kF32, kF32});
    decoder.instruction.handler = chooseWithOptions;
    return;
  }
  if (opcode == "min") return bind<minimum<T>>(decoder);
  bind<maximum<T>>(decoder);
}

template <class T>
void bindSlow(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  const bool approximate = decoder.takeOneOf({"approx", "full"}) == 0;
  if constexpr (std::is_same_v<T, float>) {
    if (opcode == "div" && approximate) return bindPlain<divideApproximately>(decoder);
    if (opcode == "sin") return bindPlain<sine>(decoder);
    if (opcode == "cos") return bindPlain<cosine>(decoder);
    if (opcode == "ex2") return bindPlain<powerOfTwo>(decoder);
    if (opcode == "lg2") return bindPlain<logarithm>(decoder);
    if (opcode == "tanh") return bindPlain<hyperbolicTangent>(decoder);
  } else if (approximate && std::exchange(decoder.instruction.flushesSubnormals, false)) {
    decoder.addOperands(kF64, {kF64});
    if (opcode != "rcp" && opcode != "rsqrt") decoder.refuse();
    decoder.instruction.handler = opcode == "rcp"
                                      ? Lanewise<onUpperWord<reciprocal<double>>>::plain
                                      : Lanewise<onUpperWord<reciprocalRoot<double>>>::plain;
    return;
  }
  if (opcode == "div") return bind<divide<T>>(decoder);
  if (opcode == "rcp") return bindPlain<reciprocal<T>>(decoder);
  if (opcode == "sqrt") return bindPlain<squareRoot<T>>(decoder);
  if (opcode == "rsqrt") return bindPlain<reciprocalRoot<T>>(decoder);
  decoder.refuse();
}

template <Unit Cost>
void decodeFloat(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  instruction.unit = Cost;
  instruction.type = decoder.takeType();
  instruction.sourceType = instruction.type;
  takeFloatModifiers(decoder);
  withFloat(decoder, instruction.type, [&]<class T>(T) {
    if (Cost == Unit::Slow) return bindSlow<T>(decoder);
    bindBasic<T>(decoder);
  });
  applyFloatModifiers(decoder);
}

}  // namespace

InstructionSet floatRules() {
  InstructionSet rules;
  for (const char* opcode :
       {"add", "sub", "mul", "fma", "mad", "neg", "abs", "copysign", "min", "max"}) {
    rules[opcode] = decodeFloat<Unit::Arithmetic>;
  }
  for (const char* opcode : {"div", "rcp", "sqrt", "rsqrt", "sin", "cos", "ex2", "lg2", "tanh"}) {
    rules[opcode] = decodeFloat<Unit::Slow>;
  }
  return rules;
}

}  // namespace warpbook::simulator
