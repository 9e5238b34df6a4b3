// Atomic operations. Lanes take their turns in the order of the launch's schedule.
#include "simulator/instructions/atomic.hpp"

#include <cstring>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/float_modifiers.hpp"
#include "simulator/instructions/formats.hpp"
#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::size_t kMostElements = 4;

// Global memory has adders of its own. They flush subnormal floats, and pass a double that is NaN
// on untouched.
std::uint64_t sum(std::uint64_t left, std::uint64_t right, Type type, bool isGlobal) {
  if (type == kF64) {
    if (isGlobal && std::isnan(std::bit_cast<double>(right))) return right;
    if (isGlobal && std::isnan(std::bit_cast<double>(left))) return left;
    return std::bit_cast<std::uint64_t>(std::bit_cast<double>(left) + std::bit_cast<double>(right));
  }
  if (type != kF32) return left + right;
  const auto flush = [&](std::uint64_t bits) {
    return static_cast<std::uint32_t>(isGlobal ? flushed(bits, kF32) : bits);
  };
  const float total = std::bit_cast<float>(flush(left)) + std::bit_cast<float>(flush(right));
  return flush(std::bit_cast<std::uint32_t>(canonical(total)));
}

std::uint64_t updatedHalves(const Instruction& instruction, std::uint64_t old,
                            std::uint64_t value) {
  const Format format = formatOf(instruction.type);
  const auto operation = static_cast<Atomic>(instruction.mode);
  const auto updatedAt = [&](int shift) {
    const double left = widen(old >> shift, format);
    const double right = widen(value >> shift, format);
    if (operation == Atomic::Add) return narrow(stickySum(left, right), format);
    return narrow(choose(left, right, operation == Atomic::Max ? kChoosesGreater : 0), format);
  };
  return updatedAt(0) | (isPair(instruction.type) ? updatedAt(16) << 16 : 0);
}

std::uint64_t updated(const Warp& warp, const Instruction& instruction, int lane, std::uint64_t old,
                      std::uint64_t value) {
  const Type type = instruction.type;
  if (isSmallFloat(type)) return updatedHalves(instruction, old, value);
  const bool isLess = type.kind == Kind::Signed
                          ? static_cast<std::int64_t>(value) < static_cast<std::int64_t>(old)
                          : value < old;
  switch (static_cast<Atomic>(instruction.mode)) {
    case Atomic::Add: {
      const Space space = instruction.space == Space::Generic
                              ? spaceOf(warp.bits(instruction.sources[0], lane))
                              : instruction.space;
      return sum(old, value, type, space == Space::Global);
    }
    case Atomic::Min:
      return isLess ? value : old;
    case Atomic::Max:
      return isLess ? old : value;
    case Atomic::And:
      return old & value;
    case Atomic::Or:
      return old | value;
    case Atomic::Xor:
      return old ^ value;
    case Atomic::Increment:
      return old >= value ? 0 : old + 1;
    case Atomic::Decrement:
      return old == 0 || old > value ? value : old - 1;
    case Atomic::Exchange:
      return value;
    case Atomic::CompareAndSwap:
      return old == value ? warp.bits(instruction.sources[2], lane) : old;
  }
  return old;
}

// More than one for a vector.
int elementsOf(const Instruction& instruction) {
  const bool compares = static_cast<Atomic>(instruction.mode) == Atomic::CompareAndSwap;
  return compares ? 1 : instruction.sourceCount - 1;
}

template <Atomic Operation, class T>
void update(std::byte* place, std::uint64_t bits) {
  T old;
  T value;
  std::memcpy(&old, place, sizeof old);
  std::memcpy(&value, &bits, sizeof value);
  if constexpr (std::is_floating_point_v<T>) {
    std::uint64_t left = 0;
    std::memcpy(&left, place, sizeof old);
    const std::uint64_t total = sum(left, bits, typeOf<T>(), true);
    std::memcpy(&old, &total, sizeof old);
  } else {
    using Bits = std::make_unsigned_t<T>;
    if (Operation == Atomic::Add)
      old = static_cast<T>(static_cast<Bits>(old) + static_cast<Bits>(value));
    if (Operation == Atomic::Min) old = std::min(old, value);
    if (Operation == Atomic::Max) old = std::max(old, value);
    if (Operation == Atomic::And) old &= value;
    if (Operation == Atomic::Or) old |= value;
    if (Operation == Atomic::Xor) old ^= value;
  }
  std::memcpy(place, &old, sizeof old);
}

template <class T>
constexpr std::array<Update::Apply, 6> kUpdates{update<Atomic::Add, T>, update<Atomic::Min, T>,
                                                update<Atomic::Max, T>, update<Atomic::And, T>,
                                                update<Atomic::Or, T>,  update<Atomic::Xor, T>};

// For the usual operations on one value in global memory, and else null.
Update::Apply updateOf(const Instruction& instruction) {
  const Type type = instruction.type;
  if (instruction.mode >= kUpdates<int>.size() || instruction.sourceCount != 2) return nullptr;
  if (type == kF32) return update<Atomic::Add, float>;
  if (type == kF64) return update<Atomic::Add, double>;
  if (!isInteger(type) || type.bytes < 4) return nullptr;
  if (type.kind == Kind::Signed)
    return (type.bytes == 4 ? kUpdates<std::int32_t> : kUpdates<std::int64_t>)[instruction.mode];
  return (type.bytes == 4 ? kUpdates<std::uint32_t> : kUpdates<std::uint64_t>)[instruction.mode];
}

// Integers give the same in any order.
template <class Visit>
void forEachInTurn(const Warp& warp, LaneMask lanes, bool orderMatters, const Visit& visit) {
  const Block& block = *warp.block;
  if (!orderMatters || block.launch.schedule.order == Schedule::kLowestFirst)
    return forEachLane(lanes, visit);
  const Permutation order =
      block.launch.schedule.of(kLanes, block.placement.number * kLanes + warp.index);
  const std::uint32_t step = order[1] - order[0];
  for (std::uint32_t turn = 0, lane = order[0]; turn < kLanes;
       ++turn, lane = (lane + step) % kLanes) {
    if (hasLane(lanes, static_cast<int>(lane))) visit(static_cast<int>(lane));
  }
}

// False unless the result is not used, and all lanes go to one array.
bool updateQuickly(Warp& warp, const Instruction& instruction, LaneMask lanes,
                   const Row<std::byte*>& places) {
  const Update::Apply apply = instruction.onlyUpdates ? updateOf(instruction) : nullptr;
  if (apply == nullptr) return false;
  const std::uint64_t address =
      warp.bits(instruction.sources[0], firstLane(lanes)) + instruction.displacement;
  const Array array = targetOf(warp, instruction.space, address).array;
  bool isInside = true;
  forEachLane(lanes, [&](int lane) {
    isInside &= static_cast<std::uint64_t>(places[lane] - array.data) < array.bytes;
  });
  const bool combines = isInteger(instruction.type);
  if (!isInside || (!combines && array.space != Space::Global)) return false;
  Block& block = *warp.block;
  if (block.share != nullptr && block.share->isFull()) block.takeTurn();
  Share* const share = array.space == Space::Global ? block.share : nullptr;
  if (share != nullptr) share->noteUpdateOf(array.allocation);
  forEachInTurn(warp, lanes, !combines, [&](int lane) {
    const std::uint64_t value = warp.bits(instruction.sources[1], lane);
    if (share != nullptr) return share->note({places[lane], value, apply}, combines);
    apply(places[lane], value);
  });
  return true;
}

bool reachesGlobalMemory(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (instruction.space != Space::Generic) return instruction.space == Space::Global;
  bool reaches = false;
  forEachLane(lanes, [&](int lane) {
    reaches |= spaceOf(warp.bits(instruction.sources[0], lane)) == Space::Global;
  });
  return reaches;
}

void atomic(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Type type = instruction.type;
  const int elements = elementsOf(instruction);
  const auto places = locate(warp, instruction, lanes, Direction::Atomic, type.bytes * elements);
  warp.loopsLeft -= kPollCost;
  if (updateQuickly(warp, instruction, lanes, places)) return;
  if (warp.block->share != nullptr && reachesGlobalMemory(warp, instruction, lanes))
    warp.block->takeTurn();
  forEachInTurn(warp, lanes, true, [&](int lane) {
    std::array<std::uint64_t, kMostElements> old{};
    std::byte* place = places[lane];
    for (int element = 0; element < elements; ++element, place += type.bytes) {
      std::memcpy(&old[element], place, type.bytes);
      const std::uint64_t value = warp.bits(instruction.sources[1 + element], lane);
      const std::uint64_t next =
          updated(warp, instruction, lane, extend(old[element], type), extend(value, type));
      std::memcpy(place, &next, type.bytes);
    }
    // Only now, since a result may be the register of a later element's source.
    for (int element = 0; element < instruction.resultCount; ++element) {
      warp.setBits(instruction.results[element], lane, old[element]);
    }
  });
}

void decodeAtomic(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  takeOrdering(decoder);
  instruction.mode =
      decoder.require({"add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas"});
  const auto operation = static_cast<Atomic>(instruction.mode);
  instruction.type = decoder.takeType();
  const Type type = instruction.type;
  const bool halves = isHalf(type) && decoder.take("noftz") && operation <= Atomic::Max;
  const bool addsFloats = type.kind == Kind::Float && operation == Atomic::Add;
  if (type.bytes < 2 || !(isInteger(type) || halves || addsFloats)) decoder.refuse();
  const std::size_t elements = std::size_t{1} << (decoder.takeOneOf({"v2", "v4"}).value_or(-1) + 1);
  if (elements > 1 && isInteger(type)) decoder.refuse();

  const std::size_t address = decoder.opcode() == "atom" ? 1 : 0;
  decodeAddress(decoder, decoder.operand(address));
  decoder.expectOperands(address + (operation == Atomic::CompareAndSwap ? 3 : 2));
  for (std::size_t index = 0; index < decoder.operandCount(); ++index) {
    if (index == address) continue;
    if (decoder.items(index).size() != elements) decoder.fail("the vector has the wrong length");
    for (const ptx::Expression& item : decoder.items(index)) {
      if (index < address) {
        decoder.addResult(item, type);
      } else {
        decoder.addSource(item, type);
      }
    }
  }
  instruction.handler = atomic;
}

}  // namespace

std::optional<Atomic> atomicOf(const Instruction& instruction) {
  if (instruction.handler != atomic) return std::nullopt;
  return static_cast<Atomic>(instruction.mode);
}

InstructionSet atomicRules() { return {{"atom", decodeAtomic}, {"red", decodeAtomic}}; }

}  // namespace warpbook::simulator
