// Loads and stores of any type, in any state space.
#include "simulator/instructions/memory.hpp"

#include "simulator/instructions/access.hpp"

namespace warpbook::simulator {
namespace {

// Calls `use` with a value of an integer type that is as wide as the type, and as signed.
template <class Use>
void withElement(Type type, const Use& use) {
  const bool isSigned = type.kind == Kind::Signed;
  if (type.bytes == 8) return use(std::uint64_t{});
  if (type.bytes == 4) return isSigned ? use(std::int32_t{}) : use(std::uint32_t{});
  if (type.bytes == 2) return isSigned ? use(std::int16_t{}) : use(std::uint16_t{});
  return isSigned ? use(std::int8_t{}) : use(std::uint8_t{});
}

template <class Visit>
void forLanes(LaneMask lanes, const Visit& visit) {
  if (lanes != kAllLanes) return forEachLane(lanes, visit);
  for (int lane = 0; lane < kLanes; ++lane) {
    visit(lane);
  }
}

template <class Use>
void withRow(const Warp& warp, Operand operand, const Use& use) {
  if (operand.cellBytes == 8) return use(warp.row<std::uint64_t>(operand));
  use(warp.row<std::uint32_t>(operand));
}

template <class T>
void loadAs(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto places =
      locate(warp, instruction, lanes, Direction::Load, sizeof(T) * instruction.resultCount);
  for (int element = 0; element < instruction.resultCount; ++element) {
    withRow(warp, instruction.results[element], [&]<class Cell>(Row<Cell>& row) {
      forLanes(lanes, [&](int lane) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): ld.s8 extends the sign
        row[lane] = static_cast<Cell>(reinterpret_cast<const T*>(places[lane])[element]);
      });
    });
  }
}

void poll(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.loopsLeft -= kPollCost;
  load(warp, instruction, lanes);
}

template <class T>
void storeAs(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const int elements = instruction.sourceCount - 1;
  const auto places = locate(warp, instruction, lanes, Direction::Store, sizeof(T) * elements);
  for (int element = 0; element < elements; ++element) {
    withRow(warp, instruction.sources[1 + element], [&](const auto& row) {
      forLanes(lanes, [&](int lane) {
        reinterpret_cast<T*>(places[lane])[element] = static_cast<T>(row[lane]);
      });
    });
  }
}

// The values, after the modifiers that loads and stores share. Cache hints change no result.
std::span<const ptx::Expression> decodeTransfer(Decoder& decoder, int address, int values) {
  decoder.take("nc");
  decoder.takeOneOf({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  decoder.takeOneOf({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last",
                     "L1::no_allocate"});
  decoder.takeOneOf({"L2::64B", "L2::128B", "L2::256B"});
  const std::size_t elements = std::size_t{1} << (decoder.takeOneOf({"v2", "v4"}).value_or(-1) + 1);
  const bool hasPolicy = decoder.take("L2::cache_hint");
  decoder.instruction.type = decoder.takeType();
  if (decoder.instruction.type == kPredicate) decoder.fail("a predicate has no place in memory");
  decodeAddress(decoder, decoder.operand(address));
  decoder.expectOperands(hasPolicy ? 3 : 2);
  if (decoder.items(values).size() != elements) decoder.refuse();
  return decoder.items(values);
}

void decodeLoad(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  const bool polls = takeOrdering(decoder);
  for (const ptx::Expression& value : decodeTransfer(decoder, 1, 0)) {
    decoder.addResult(value, instruction.type, Decoder::Fit::OrWider);
  }
  instruction.handler = polls ? poll : quickestLoad(instruction);
  instruction.chained = chainedLoad(instruction);
}

void decodeStore(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  takeOrdering(decoder);
  for (const ptx::Expression& value : decodeTransfer(decoder, 0, 1)) {
    decoder.addSource(value, instruction.type, Decoder::Fit::OrWider);
  }
  if (instruction.space == Space::Parameter || instruction.space == Space::Constant)
    decoder.refuse();
  instruction.handler = quickestStore(instruction);
}

}  // namespace

void load(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  withElement(instruction.type, [&]<class T>(T) { loadAs<T>(warp, instruction, lanes); });
}

void store(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  withElement({Kind::Bits, instruction.type.bytes},
              [&]<class T>(T) { storeAs<T>(warp, instruction, lanes); });
}

InstructionSet memoryRules() {
  InstructionSet rules{{"ld", decodeLoad}, {"ldu", decodeLoad}, {"st", decodeStore}};
  rules.merge(aheadRules());
  return rules;
}

}  // namespace warpbook::simulator
