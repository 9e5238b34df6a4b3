// mov in all its forms, reading the clocks, and conversion to and from generic addresses.
#include "simulator/instructions/access.hpp"
#include "simulator/instructions/lanewise.hpp"
#include "simulator/machine/block.hpp"
#include "simulator/machine/signalling.hpp"

namespace warpbook::simulator {
namespace {

// Real multiprocessors disagree by millions of cycles, so comparing across them must fail here too.
constexpr std::uint64_t kCyclesBetweenMultiprocessors = 300'007;

template <class T>
T copy(T value) {
  return value;
}

void copyPredicate(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.setPredicate(instruction.results[0], warp.predicate(instruction.sources[0]), lanes);
}

// The parts have the instruction's sourceType, and the first is the lowest.
void pack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Type part = instruction.sourceType;
  forEachLane(lanes, [&](int lane) {
    std::uint64_t whole = 0;
    for (int index = 0; index < instruction.sourceCount; ++index) {
      whole |= extend(warp.bits(instruction.sources[index], lane), part) << 8 * part.bytes * index;
    }
    warp.setBits(instruction.results[0], lane, whole);
  });
}

void unpack(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Type part = instruction.sourceType;
  forEachLane(lanes, [&](int lane) {
    const std::uint64_t whole = warp.bits(instruction.sources[0], lane);
    for (int index = 0; index < instruction.resultCount; ++index) {
      warp.setBits(instruction.results[index], lane, extend(whole >> 8 * part.bytes * index, part));
    }
  });
}

Ticks modelledTicks(const Warp& warp) { return warp.ticks + warp.clockLead; }

std::uint64_t cycles(const Warp& warp) {
  const Launch& launch = warp.block->launch;
  return launch.time.toTicks(launch.start) / kTicksPerCycle + modelledTicks(warp) / kTicksPerCycle +
         warp.block->placement.multiprocessor * kCyclesBetweenMultiprocessors;
}

std::uint64_t nanoseconds(const Warp& warp) {
  const Launch& launch = warp.block->launch;
  return launch.start + launch.time.toNanoseconds(modelledTicks(warp));
}

template <auto Read, class T, int Shift = 0>
void readClock(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  LaunchTimer* const timer = warp.block->launch.timer;
  if (timer != nullptr && warp.timer == nullptr && instruction.unit == Unit::Clock)
    timer->guessClock(warp, instruction);
  Row<T> values;
  values.fill(static_cast<T>(Read(warp) >> Shift));
  writeRow(warp, instruction.results[0], values, lanes);
}

struct ClockRegister {
  std::string_view name;
  Type type;
  Handler handler;
};

constexpr ClockRegister kClocks[] = {
    {"%clock", kU32, readClock<cycles, std::uint32_t>},
    {"%clock_hi", kU32, readClock<cycles, std::uint32_t, 32>},
    {"%clock64", kU64, readClock<cycles, std::uint64_t>},
    {"%globaltimer", kU64, readClock<nanoseconds, std::uint64_t>},
    {"%globaltimer_lo", kU32, readClock<nanoseconds, std::uint32_t>},
    {"%globaltimer_hi", kU32, readClock<nanoseconds, std::uint32_t, 32>},
};

void decodePacking(Decoder& decoder, Type whole) {
  const bool packs = decoder.items(1).size() > 1;
  const std::span parts = decoder.items(packs ? 1 : 0);
  if (whole.bytes == 0 || whole.bytes % parts.size() != 0) decoder.fail("the parts do not fit");
  const Type part{Kind::Bits, static_cast<std::uint8_t>(whole.bytes / parts.size())};
  for (const ptx::Expression& item : parts) {
    if (packs) {
      decoder.addSource(item, part);
    } else {
      decoder.addResult(item, part);
    }
  }
  if (packs) {
    decoder.addResult(decoder.operand(0), whole);
  } else {
    decoder.addSource(decoder.operand(1), whole);
  }
  decoder.instruction.sourceType = part;
  decoder.instruction.handler = packs ? pack : unpack;
}

void decodeMove(Decoder& decoder) {
  const Type type = decoder.takeType();
  decoder.refuseLeftovers();
  decoder.expectOperands(2);
  if (decoder.items(0).size() > 1 || decoder.items(1).size() > 1)
    return decodePacking(decoder, type);
  for (const ClockRegister& clock : kClocks) {
    if (clock.name != decoder.operand(1).name) continue;
    decoder.addResult(decoder.operand(0), clock.type);
    decoder.instruction.unit = Unit::Clock;
    if (clock.name == "%globaltimer") decoder.instruction.mode = kReadsGlobalTimer;
    decoder.instruction.handler = clock.handler;
    return;
  }
  if (type == kPredicate) {
    decoder.addOperands(type, {type});
    decoder.instruction.handler = copyPredicate;
    return;
  }
  withUnsigned(decoder, type, [&]<class T>(T) { bind<copy<Cell<T>>>(decoder, type); });
}

std::uint64_t shiftAddress(std::uint64_t address, std::uint64_t distance) {
  return address + distance;
}

void decodeConvertAddress(Decoder& decoder) {
  const bool fromGeneric = decoder.take("to");
  const std::uint64_t window = windowOf(decoder.takeSpace());
  decoder.require({"u64"});
  decoder.addOperands(kU64, {kU64});
  if (window == 0) {
    decoder.instruction.handler = vectorised<copy<std::uint64_t>>;
    return;
  }
  decoder.addSource(decoder.symbols().constantRow(fromGeneric ? 0 - window : window, kU64));
  decoder.instruction.handler = vectorised<shiftAddress>;
}

void isInSpace(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  LaneMask inside = 0;
  forEachLane(lanes, [&](int lane) {
    if (spaceOf(warp.bits(instruction.sources[0], lane)) == instruction.space)
      inside |= kLaneBits[lane];
  });
  warp.setPredicate(instruction.results[0], inside, lanes);
}

void decodeIsInSpace(Decoder& decoder) {
  decoder.instruction.space = decoder.takeSpace();
  // Constants lie among global memory here, so an address does not tell them apart.
  if (decoder.instruction.space == Space::Constant) decoder.refuse();
  decoder.addOperands(kPredicate, {kU64});
  decoder.instruction.handler = isInSpace;
}

}  // namespace

InstructionSet moveRules() {
  return {{"mov", decodeMove}, {"cvta", decodeConvertAddress}, {"isspacep", decodeIsInSpace}};
}

}  // namespace warpbook::simulator
