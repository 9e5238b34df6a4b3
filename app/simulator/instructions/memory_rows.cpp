// The usual loads and stores, which check and move a whole warp's values at once. They leave
// everything else, faults included, to the general handlers.
#include <bit>
#include <cstring>
#include <utility>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/lanewise.hpp"
#include "simulator/instructions/memory.hpp"

namespace warpbook::simulator {
namespace {

constexpr int kGroup = Access::kGroup;
enum class Pattern : std::uint8_t { Scattered, Same, Consecutive, Unfit };  // as Access::Pattern

template <class Address, Address Bytes>
Pattern patternOf(const Row<Address>& bases) {
  using Vector [[gnu::vector_size(32)]] = Address;
  using Words [[gnu::vector_size(32)]] = std::uint64_t;
  constexpr int kWidth = sizeof(Vector) / sizeof(Address);
  Vector steps;
  for (int lane = 0; lane < kWidth; ++lane) {
    steps[lane] = lane * Bytes;
  }
  Vector differs{};
  Vector skips{};
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; lane += kWidth) {
    Vector distances;
    std::memcpy(&distances, &bases[lane], sizeof distances);
    distances -= bases[lane / kGroup * kGroup];
    differs |= distances;
    skips |= distances ^ (steps + lane % kGroup * Bytes);
  }
  const auto isZero = [](const Vector& vector) {
    const auto words = reinterpret_cast<Words>(vector);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
  };
  if (isZero(skips)) return Pattern::Consecutive;
  return isZero(differs) ? Pattern::Same : Pattern::Scattered;
}

// A warp's accesses to one array, known to be inside it and aligned.
template <class Address, class T>
struct Sweep {
  static constexpr Address kBytes = sizeof(T);

  Pattern pattern = Pattern::Unfit;
  std::byte* data;
  Row<Address> offsets;  // only each group's first is set, unless they are scattered

  Sweep(Warp& warp, const Instruction& instruction, LaneMask lanes, Direction direction) {
    const Row<Address>& bases = warp.row<Address>(instruction.sources[0]);
    const auto displacement = static_cast<Address>(instruction.displacement);
    const Address first = bases[firstLane(lanes)];
    const Space space = sizeof(Address) == 4 ? Space::Shared : instruction.space;
    const auto [array, origin] = targetOf(warp, space, static_cast<Address>(first + displacement));
    if (array.bytes < kBytes || origin % kBytes != 0) return;
    const auto shift = static_cast<Address>(displacement - origin);
    const auto last = static_cast<Address>(array.bytes - kBytes);
    if (array.laneStride == 0) findGroups(bases, shift, last);
    if (pattern == Pattern::Unfit) findLanes(bases, lanes, shift, last, array.laneStride);
    if (pattern == Pattern::Unfit) return;
    data = array.data;
    if (array.allocation != nullptr && array.allocation->hasUnusedParts()) prepareAll(array, lanes);
    constexpr LaneMask kGroupLeaders = 0x01010101;
    const LaneMask apart =
        pattern == Pattern::Scattered ? lanes : (lanes & kGroupLeaders) | (lanes & -lanes);
    markReached(array, apart, [&](int lane) { return static_cast<Address>(bases[lane] + shift); });

    if ((warp.block->accessObservers.empty() && warp.timer == nullptr) ||
        array.space == Space::Parameter) {
      noteAccess(warp, instruction, array, direction);
      return;
    }
    announceAll(
        warp, instruction, lanes, direction, array, shift,
        lanes == kAllLanes ? static_cast<Access::Pattern>(pattern) : Access::Pattern::Scattered);
  }

  void prepareAll(const Array& array, LaneMask lanes) const {
    if (pattern == Pattern::Scattered)
      return forEachLane(lanes, [&](int lane) { prepare(array, offsets[lane], kBytes); });
    for (int lane = 0; lane < kLanes; lane += kGroup) {
      prepare(array, offsets[lane], kGroup * kBytes);
    }
  }

  // Apart, so that the usual case needs no room for an Access.
  [[gnu::noinline]] WARPBOOK_VECTORISED static void announceAll(Warp& warp,
                                                                const Instruction& instruction,
                                                                LaneMask lanes, Direction direction,
                                                                const Array& array, Address shift,
                                                                Access::Pattern pattern) {
    const Row<Address>& bases = warp.row<Address>(instruction.sources[0]);
    Access access;
    access.direction = direction;
    access.space = array.space;
    access.lanes = lanes;
    access.bytes = kBytes;
    access.array = array;
    access.pattern = pattern;
    WARPBOOK_LANES_ARE_APART
    for (int lane = 0; lane < kLanes; ++lane) {
      access.addresses[lane] = array.start + static_cast<Address>(bases[lane] + shift);
    }
    announce(warp, instruction, access);
  }

  // Idle lanes count too, so this fails if theirs do not happen to fit.
  void findGroups(const Row<Address>& bases, Address shift, Address last) {
    const Pattern found = patternOf<Address, kBytes>(bases);
    const Address span = found == Pattern::Consecutive ? (kGroup - 1) * kBytes : 0;
    if (found == Pattern::Scattered || span > last) return;
#pragma GCC unroll 4
    for (int lane = 0; lane < kLanes; lane += kGroup) {
      offsets[lane] = bases[lane] + shift;
      if (offsets[lane] > last - span || offsets[lane] % kBytes != 0) return;
    }
    pattern = found;
  }

  void findLanes(const Row<Address>& bases, LaneMask lanes, Address shift, Address last,
                 Address laneStride) {
    Address wrong = 0;
    Address start = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      // An idle lane goes to the array's first element, which is harmless for a load.
      const Address offset = (bases[lane] + shift) & -Address{(lanes & kLaneBits[lane]) != 0};
      wrong |= Address{offset > last} | offset % kBytes;
      offsets[lane] = start + offset;
      start += laneStride;
    }
    if (wrong == 0) pattern = Pattern::Scattered;
  }

  [[nodiscard]] T* at(int lane) const { return reinterpret_cast<T*>(data + offsets[lane]); }
};

// Warps that follow each other often load rows that are equally far apart, in a matrix. That is
// too far for the processor to notice, so it is told what the next warp will probably want.
template <class Sweep>
void prefetchForNextWarp(const Warp& warp, const Instruction& instruction, const Sweep& sweep) {
  auto& lastLoads = warp.block->lastLoads;
  const auto addressOf = [&](int lane) { return std::bit_cast<std::uintptr_t>(sweep.at(lane)); };
  const std::uintptr_t stride =
      addressOf(0) - std::exchange(lastLoads[instruction.origin % lastLoads.size()], addressOf(0));
  for (int lane = 0; lane < kLanes; lane += kGroup) {
    __builtin_prefetch(std::bit_cast<const void*>(addressOf(lane) + stride));
  }
}

template <class Address, class T>
WARPBOOK_VECTORISED void loadRow(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Sweep<Address, T> sweep(warp, instruction, lanes, Direction::Load);
  if (sweep.pattern == Pattern::Unfit) return load(warp, instruction, lanes);
  using Vector [[gnu::vector_size(32)]] = T;
  constexpr int kWidth = sizeof(Vector) / sizeof(T);
  Row<T> partial;
  Row<T>& values = lanes == kAllLanes ? warp.row<T>(instruction.results[0]) : partial;
  if (sweep.pattern == Pattern::Scattered) {
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) {
      values[lane] = *sweep.at(lane);
    }
  } else {
    if (sizeof(Address) == 8) prefetchForNextWarp(warp, instruction, sweep);
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      const T* const first = sweep.at(lane / kGroup * kGroup);
      Vector vector = Vector{} + *first;
      if (sweep.pattern == Pattern::Consecutive)
        std::memcpy(&vector, first + lane % kGroup, sizeof vector);
      std::memcpy(&values[lane], &vector, sizeof vector);
    }
  }
  if (lanes != kAllLanes) writeRow(warp, instruction.results[0], partial, lanes);
}

using Word = std::uint32_t;
using Starts [[gnu::vector_size(sizeof(WordLoad::starts))]] = Word;

// Where shared memory begins: a 64-bit address is a generic one.
template <class Address>
constexpr Address kSharedOrigin = sizeof(Address) == 8 ? static_cast<Address>(kSharedWindow) : 0;

// No array lies beyond 31 bits, and within them a displacement cannot wrap round into one.
template <class Address>
bool mayBeShared(Address address) {
  return (address - kSharedOrigin<Address>) >> 31 == 0;
}

// False if they have no pattern, or leave their array.
template <class Address>
bool learnAddresses(const Block& block, const Row<Address>& bases, Word displacement,
                    KnownAddresses& known) {
  if (sizeof(Address) == 8 && !mayBeShared(bases[0])) return false;
  const Pattern pattern = patternOf<Address, sizeof(Word)>(bases);
  Word lowest = ~Word{0};
  Word highest = 0;
  Address skews = 0;
  Starts starts{};
#pragma GCC unroll 4
  for (int group = 0; group < kLanes / kGroup; ++group) {
    const Word start = starts[group] = static_cast<Word>(bases[kGroup * group]);
    lowest = std::min(lowest, start);
    highest = std::max(highest, start);
    skews |= bases[kGroup * group] ^ bases[0];
  }
  const std::uint64_t array = sharedArrayOf(static_cast<Word>(lowest + displacement));
  if (pattern == Pattern::Scattered || (skews | lowest) % sizeof(Word) != 0 || skews >> 31 != 0 ||
      array >= block.sharedArrays.size())
    return false;
  const bool areConsecutive = pattern == Pattern::Consecutive;
  const std::uint64_t span = highest - lowest + sizeof(Word) * (areConsecutive ? kGroup : 1);
  const auto& slot = block.sharedArrays[array];
  const auto origin = static_cast<Word>(sharedAddress(array));
  if (static_cast<Word>(lowest + displacement - origin) + span > slot.bytes) return false;

  starts += static_cast<Word>(slot.offset - origin);
  // In one piece, as it will be read.
  std::memcpy(&known.load.starts, &starts, sizeof starts);
  known.load.array = static_cast<std::uint32_t>(array);
  known.load.areConsecutive = areConsecutive;
  known.load.fitsOneTurn = false;
  known.lowest = origin - lowest;
  known.reach = static_cast<Word>(slot.bytes - span + 1);
  return true;
}

void moveWords(const Warp& warp, const Instruction& instruction, const WordLoad& known) {
  using Group [[gnu::vector_size(kGroup * sizeof(Word))]] = Word;
  const WordLoad load = known;
  const std::byte* const data = warp.block->shared.data();
  const auto displacement = static_cast<Word>(instruction.displacement);
  Row<Word>& values = warp.row<Word>(instruction.results[0]);
#pragma GCC unroll 4
  for (std::size_t group = 0; group < load.starts.size(); ++group) {
    const std::byte* const first = data + static_cast<Word>(load.starts[group] + displacement);
    Group words = Group{} + *reinterpret_cast<const Word*>(first);
    if (load.areConsecutive) std::memcpy(&words, first, sizeof words);
    std::memcpy(&values[kGroup * group], &words, sizeof words);
  }
}

bool knowsAddresses(const Warp& warp, const Instruction& instruction) {
  const KnownAddresses& known = warp.knownAddresses[instruction.addressMemo];
  return instruction.repeatsAddress &&
         warp.knownRows[instruction.addressMemo] == instruction.sources[0].offset &&
         static_cast<Word>(instruction.displacement) - known.lowest < known.reach;
}

template <class Address>
[[gnu::noinline]] WARPBOOK_VECTORISED void loadAnySharedWords(Warp& warp,
                                                              const Instruction& instruction,
                                                              LaneMask lanes) {
  if (lanes != kAllLanes) return instruction.handler(warp, instruction, lanes);
  const Block& block = *warp.block;
  const Operand row = instruction.sources[0];
  KnownAddresses& known = warp.knownAddresses[instruction.addressMemo];
  if (!knowsAddresses(warp, instruction)) {
    const bool fits = learnAddresses(block, warp.row<Address>(row),
                                     static_cast<Word>(instruction.displacement), known);
    warp.knownRows[instruction.addressMemo] = fits ? row.offset : 0;
    if (!fits) return instruction.handler(warp, instruction, lanes);
  }
  if (!block.accessObservers.empty() &&
      (block.skimmer == nullptr || !block.skimmer->skims(warp, instruction, known.load)))
    return instruction.handler(warp, instruction, lanes);
  moveWords(warp, instruction, known.load);
}

// The inner loop of a tiled kernel is made of these, and most differ only in their displacement.
// Those need no stack.
WARPBOOK_VECTORISED void loadSharedWords(Warp& warp, const Instruction& instruction,
                                         LaneMask lanes) {
  if (lanes != kAllLanes || !warp.block->accessObservers.empty() ||
      !knowsAddresses(warp, instruction))
    return loadAnySharedWords<std::uint32_t>(warp, instruction, lanes);
  moveWords(warp, instruction, warp.knownAddresses[instruction.addressMemo].load);
}

template <class Address, class T>
WARPBOOK_VECTORISED void storeRow(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Sweep<Address, T> sweep(warp, instruction, lanes, Direction::Store);
  if (sweep.pattern == Pattern::Unfit) return store(warp, instruction, lanes);
  const Row<T>& values = warp.row<T>(instruction.sources[1]);
  if (sweep.pattern == Pattern::Scattered) {
    forEachLane(lanes, [&](int lane) { *sweep.at(lane) = values[lane]; });
  } else if (sweep.pattern == Pattern::Consecutive && lanes == kAllLanes) {
    for (int lane = 0; lane < kLanes; lane += kGroup) {
      std::memcpy(sweep.at(lane), &values[lane], kGroup * sizeof(T));
    }
  } else {
    const int step = sweep.pattern == Pattern::Consecutive ? 1 : 0;
    forEachLane(lanes, [&](int lane) {
      sweep.at(lane / kGroup * kGroup)[lane % kGroup * step] = values[lane];
    });
  }
}

// Calls `choose` with the types of the address and of the value, if one value fills its cell.
template <class Choose>
Handler ifWholeRow(const Instruction& instruction, Operand value, Handler general,
                   const Choose& choose) {
  const bool single = instruction.resultCount + instruction.sourceCount == 2;
  if (!single || value.cellBytes != instruction.type.bytes) return general;
  const auto withAddress = [&](auto address) -> Handler {
    if (value.cellBytes == 8) return choose(address, std::uint64_t{});
    return choose(address, std::uint32_t{});
  };
  if (instruction.sources[0].cellBytes == 8) return withAddress(std::uint64_t{});
  return instruction.space == Space::Shared ? withAddress(std::uint32_t{}) : general;
}

}  // namespace

Handler quickestLoad(const Instruction& instruction) {
  return ifWholeRow(
      instruction, instruction.results[0], load,
      []<class Address, class T>(Address, T) -> Handler { return loadRow<Address, T>; });
}

Handler chainedLoad(const Instruction& instruction) {
  if (instruction.resultCount != 1 || instruction.type.bytes != 4 ||
      instruction.results[0].cellBytes != 4 || instruction.ordering != Ordering::Plain ||
      !std::in_range<std::int32_t>(instruction.displacement) ||
      instruction.displacement % instruction.type.bytes != 0)
    return nullptr;
  if (instruction.sources[0].cellBytes == 4)
    return instruction.space == Space::Shared ? loadSharedWords : nullptr;
  return instruction.space == Space::Generic ? loadAnySharedWords<std::uint64_t> : nullptr;
}

Handler quickestStore(const Instruction& instruction) {
  return ifWholeRow(
      instruction, instruction.sources[1], store,
      []<class Address, class T>(Address, T) -> Handler { return storeRow<Address, T>; });
}

}  // namespace warpbook::simulator
