#include "simulator/instructions/float_modifiers.hpp"

#include <xmmintrin.h>

#include <algorithm>
#include <cfenv>

#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

// In the order of Rounding.
constexpr int kHostRoundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};

using Word = std::uint32_t;

constexpr Word kMagnitude = 0x7FFFFFFF;
constexpr Word kSmallestNormal = 0x00800000;

bool isSubnormal(Word bits) { return (bits & kMagnitude) - 1 < kSmallestNormal - 1; }

bool holdsSubnormal(const Row<Word>& row) {
  Word found = 0;
  for (const Word bits : row) {
    found |= Word{isSubnormal(bits)};
  }
  return found != 0;
}

void flush(Row<Word>& row, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) { row[lane] = static_cast<Word>(flushed(row[lane], kF32)); });
}

template <class T>
void saturate(const Warp& warp, Operand operand, LaneMask lanes) {
  Row<T> values = warp.row<T>(operand);
  for (T& value : values) {
    value = value > 0 ? std::min(value, T{1}) : 0;  // NaN too becomes 0
  }
  writeRow(warp, operand, values, lanes);
}

void runRounded(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (instruction.rounding == Rounding::Nearest) return instruction.plain(warp, instruction, lanes);
  std::fesetround(kHostRoundings[static_cast<int>(instruction.rounding)]);
  instruction.plain(warp, instruction, lanes);
  std::fesetround(FE_TONEAREST);
}

// Flushes the sources from `first` on where they lie, and puts them back afterwards.
void runFlushed(Warp& warp, const Instruction& instruction, LaneMask lanes, int first) {
  for (int index = first; index < instruction.sourceCount; ++index) {
    const Operand source = instruction.sources[index];
    if (source.cellBytes != sizeof(Word) || !holdsSubnormal(warp.row<Word>(source))) continue;
    const Row<Word> original = warp.row<Word>(source);
    flush(warp.row<Word>(source), lanes);
    runFlushed(warp, instruction, lanes, index + 1);
    if (source.offset != instruction.results[0].offset) warp.row<Word>(source) = original;
    return;
  }
  runRounded(warp, instruction, lanes);
}

// .ftz concerns single precision alone.
void withModifiers(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  // The card also flushes a result that only the coarser rounding of subnormal numbers would lift
  // to the smallest normal one. That cannot be told afterwards, but the host's own mode does it.
  const bool flushesResult = instruction.flushesSubnormals && instruction.type == kF32;
  if (flushesResult) _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  if (instruction.flushesSubnormals && instruction.sourceType == kF32) {
    runFlushed(warp, instruction, lanes, 0);
  } else {
    runRounded(warp, instruction, lanes);
  }
  if (flushesResult) _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
  const Operand result = instruction.results[0];
  if (instruction.type == kF64 && instruction.saturates) saturate<double>(warp, result, lanes);
  if (instruction.type != kF32) return;
  if (flushesResult && holdsSubnormal(warp.row<Word>(result))) {
    flush(warp.row<Word>(result), lanes);
  }
  if (instruction.saturates) saturate<float>(warp, result, lanes);
}

}  // namespace

std::uint64_t flushed(std::uint64_t bits, Type type) {
  const std::uint64_t exponent = type.bytes == 4 ? 0x7F800000 : 0x7FF0000000000000;
  const std::uint64_t sign = std::uint64_t{1} << (8 * type.bytes - 1);
  return (bits & exponent) == 0 ? bits & sign : bits;
}

void takeFloatModifiers(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  if (const std::optional<int> rounding = decoder.takeOneOf({"rn", "rz", "rm", "rp"})) {
    instruction.rounding = static_cast<Rounding>(*rounding);
  }
  instruction.flushesSubnormals = decoder.take("ftz");
  instruction.saturates = decoder.take("sat");
}

void applyFloatModifiers(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  const bool rounds = instruction.rounding != Rounding::Nearest;
  if (!rounds && !instruction.flushesSubnormals && !instruction.saturates) return;
  instruction.plain = std::exchange(instruction.handler, withModifiers);
}

std::uint8_t takeChoice(Decoder& decoder) {
  std::uint8_t choice = decoder.opcode() == "max" ? kChoosesGreater : 0;
  if (decoder.take("NaN")) choice |= kChoosesNaN;
  if (decoder.take("xorsign")) {
    decoder.require({"abs"});
    choice |= kChoosesMagnitude;
  }
  return choice;
}

double choose(double left, double right, std::uint8_t choice) {
  if ((choice & kChoosesMagnitude) != 0) {
    const double chosen = choose(std::abs(left), std::abs(right), choice & ~kChoosesMagnitude);
    return std::signbit(left) != std::signbit(right) ? -chosen : chosen;
  }
  if (std::isunordered(left, right)) {
    return std::isnan(left) == ((choice & kChoosesNaN) != 0) ? left : right;
  }
  const bool leftIsLess = left == right ? std::signbit(left) : left < right;
  return leftIsLess == ((choice & kChoosesGreater) == 0) ? left : right;
}

}  // namespace warpbook::simulator
