// How values that nothing wrote pass between memory and registers.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "simulator/checks/unwritten.hpp"

namespace warpbook::simulator {
namespace {

// No struct's padding fills a whole stretch of this size, unless it asks for a wider alignment.
constexpr std::uint64_t kLongestPadding = 32;

// Calls `visit` with a value of the widest integer type that the access is made of, for each lane
// and the offset of each such word.
template <class Visit>
void forEachWord(const Access& access, const Visit& visit) {
  const auto inWords = [&](auto word) {
    for (std::uint32_t byte = 0; byte < access.bytes; byte += sizeof word) {
      forEachLane(access.lanes, [&](int lane) { visit(word, lane, byte); });
    }
  };
  if (access.bytes >= 8) return inWords(std::uint64_t{});
  if (access.bytes == 4) return inWords(std::uint32_t{});
  inWords(std::uint8_t{});
}

constexpr std::uint64_t kLongestRecord = 4096;

// The size of the structs that the array seems to hold; 0 if there is no telling. Global memory has
// no types, but lanes that each copy a struct are a whole number of them apart.
std::uint64_t recordBytesOf(const Access& access, int lane) {
  const Array& array = access.array;
  std::uint64_t bytes = array.slot != nullptr ? array.slot->elementBytes : 0;
  if (array.space == Space::Global) {
    forEachLane(access.lanes, [&](int other) {
      const auto [low, high] = std::minmax(access.addresses[lane], access.addresses[other]);
      bytes = std::gcd(bytes, high - low);
    });
  }
  const bool fits = bytes > kLongestPadding && bytes <= kLongestRecord && array.bytes % bytes == 0;
  return fits ? bytes : 0;
}

}  // namespace

void UnwrittenCheck::findFilling(const Block& block, std::size_t array) {
  const auto& slot = block.sharedArrays[array];
  const std::uint8_t* const marks = block_->shared.data() + slot.offset;
  const bool isAllWritten =
      marks[0] == kWritten && std::memcmp(marks, marks + 1, slot.bytes - 1) == 0;
  block_->fillings[array] = isAllWritten ? Filling::Full : Filling::Partial;
}

bool UnwrittenCheck::isFull(const Warp& warp, const Access& access) {
  if (access.space != Space::Shared) return false;
  const std::size_t array = access.array.slot - warp.block->sharedArrays.data();
  return access.direction == Direction::Store ? block_->fillings[array] == Filling::Full
                                              : isFull(*warp.block, array);
}

UnwrittenCheck::Marks UnwrittenCheck::marksOf(const Warp& warp, const Array& array) {
  if (array.space == Space::Shared) return {block_->shared.data() + array.start};
  if (array.space == Space::Local) {
    std::byte* const marks = block_->local.of(std::uint64_t{warp.index} * kLanes) + array.start;
    return {reinterpret_cast<std::uint8_t*>(marks), block_->local.stride()};
  }
  const bool hasMarks = array.allocation != nullptr && !array.allocation->unwritten.empty();
  return {hasMarks ? array.allocation->unwritten.data() : nullptr};
}

LaneMask UnwrittenCheck::lanesMarked(const Access& access, Marks marks) {
  if (access.pattern == Access::Pattern::Consecutive) {
    std::uint64_t any = 0;
    forEachStretch(access, [&](int lane, std::uint32_t bytes) {
      for (std::uint32_t byte = 0; byte < bytes; byte += sizeof any) {
        std::uint64_t word = 0;
        std::memcpy(&word, marks.of(access, lane) + byte, sizeof word);
        any |= word;
      }
    });
    if (any == 0) return 0;
  }
  LaneMask marked = 0;
  forEachWord(access, [&](auto word, int lane, std::uint32_t byte) {
    std::memcpy(&word, marks.of(access, lane) + byte, sizeof word);
    marked |= LaneMask{word != 0} << lane;
  });
  return marked;
}

void UnwrittenCheck::copyLanding(const Warp& warp, const Access& access) {
  std::memset(marksOf(warp, access.array).of(access, firstLane(access.lanes)), kWritten,
              access.bytes);
}

void UnwrittenCheck::accessing(const Warp& warp, const Instruction& instruction,
                               const Access& access) {
  const bool passesNothing =
      access.direction == Direction::Load || block_->warps[warp.index].empty();
  if (!passesNothing || !isFull(warp, access)) followMarks(warp, instruction, access);
}

// Apart, so that the usual case needs hardly any stack.
[[gnu::noinline]] void UnwrittenCheck::followMarks(const Warp& warp, const Instruction& instruction,
                                                   const Access& access) {
  const UnwrittenRegisters& registers = block_->warps[warp.index];
  const Marks marks = marksOf(warp, access.array);
  LaneMask marked = access.lanes;
  if (access.direction != Direction::Store && marks.data != nullptr) {
    marked = lanesMarked(access, marks);
    // Only the first block to come finds it so.
    if (marked != 0 && access.direction == Direction::Atomic && access.space == Space::Global)
      spread_.requireOneCore();
    forEachLane(marked, [&](int lane) { load(warp, instruction, access, marks, lane); });
  }
  if (access.direction == Direction::Load) return;
  if (marks.data != nullptr && marked != 0 && access.pattern == Access::Pattern::Consecutive) {
    forEachStretch(access, [&](int lane, std::uint32_t bytes) {
      std::memset(marks.of(access, lane), kWritten, bytes);
    });
  } else if (marks.data != nullptr && marked != 0) {
    forEachWord(access, [&](auto word, int lane, std::uint32_t byte) {
      std::memset(marks.of(access, lane) + byte, kWritten, sizeof word);
    });
  }
  LaneMask unwrittenLanes = 0;
  for (int source = 1; source < instruction.sourceCount && !registers.empty(); ++source) {
    if (access.direction == Direction::Atomic)
      use(warp, instruction, instruction.sources[source], access.lanes);
    unwrittenLanes |= registers.lanesOf(instruction.sources[source]) & access.lanes;
  }
  if (unwrittenLanes == 0 || !movesRegisters(instruction, access)) return;
  if (access.space == Space::Shared) std::ranges::fill(block_->fillings, Filling::Partial);
  forEachLane(unwrittenLanes, [&](int lane) { store(warp, instruction, access, marks, lane); });
}

std::uint8_t UnwrittenCheck::causeOf(const Warp& warp, const Instruction& instruction,
                                     const Access& access, Marks marks, int lane,
                                     std::uint32_t byte) {
  const std::uint8_t mark = marks.of(access, lane)[byte];
  if (mark != kNeverWritten) return mark;
  const Array& array = access.array;
  const std::uint64_t offset = access.offset(lane) + byte;
  // A struct that is partly filled, as by a short name, is copied whole too.
  const std::uint64_t length = std::max(kLongestPadding, recordBytesOf(access, lane));
  const std::uint64_t start = offset / length * length;
  const std::uint8_t* const stretch = marks.data + start;
  const std::uint8_t* const end = stretch + std::min(length, array.bytes - start);
  const bool isData = array.space != Space::Local &&
                      (start == 0 || start + length <= array.bytes) &&
                      std::find(stretch, end, kWritten) == end;
  return causes_.note({.weight = isData ? Cause::Weight::Data : Cause::Weight::Padding,
                       .line = lineOf(warp, instruction, warp.frame),
                       .array = array,
                       .index = elementAt(array, static_cast<std::int64_t>(offset), access.bytes),
                       .thread = warp.index * kLanes + lane,
                       .block = warp.block->placement.number,
                       .isBetweenRows = array.allocation != nullptr &&
                                        array.allocation->isPadding(array.start + offset)});
}

void UnwrittenCheck::load(const Warp& warp, const Instruction& instruction, const Access& access,
                          Marks marks, int lane) {
  const std::uint8_t* const bytes = marks.of(access, lane);
  const bool passesOn = movesRegisters(instruction, access);
  const std::uint32_t width = passesOn ? instruction.type.bytes : access.bytes;
  for (std::uint32_t first = 0; first < access.bytes; first += width) {
    UnwrittenBits unwritten;
    for (std::uint32_t byte = 0; byte < width; ++byte) {
      if (bytes[first + byte] == kWritten) continue;
      if (unwritten.bits == 0)
        unwritten.cause = causeOf(warp, instruction, access, marks, lane, first + byte);
      unwritten.bits |= std::uint64_t{0xFF} << 8 * (byte % 8);
    }
    if (unwritten.cause == kWritten) continue;
    const std::string& spelling = kernel_.origins[instruction.origin].spelling;
    if (passesOn) {
      block_->warps[warp.index].set(instruction.results[first / width], lane, unwritten);
      warp.watched = watched_.places();
    } else if (spelling.find(".exch") == spelling.npos && !spelling.starts_with("cp.")) {
      causes_.report(unwritten.cause, warp, lane, lineOf(warp, instruction, warp.frame));
    }
  }
}

void UnwrittenCheck::store(const Warp& warp, const Instruction& instruction, const Access& access,
                           Marks marks, int lane) {
  const std::uint32_t width = instruction.type.bytes;
  const bool isGlobal = access.space == Space::Global;
  for (int source = 1; source < instruction.sourceCount; ++source) {
    const UnwrittenBits unwritten = block_->warps[warp.index].of(instruction.sources[source], lane);
    if (unwritten.bits == 0) continue;
    // Setting one bit-field copies the rest of its word, which may be all that there is so far.
    const bool isWhole = extend(~unwritten.bits, {Kind::Bits, instruction.type.bytes}) == 0;
    const Cause::Weight weight = causes_[unwritten.cause].weight;
    if (isGlobal &&
        (weight == Cause::Weight::Computed || (weight == Cause::Weight::Data && isWhole))) {
      causes_.report(unwritten.cause, warp, lane, lineOf(warp, instruction, warp.frame));
      continue;
    }
    for (std::uint32_t byte = 0; byte < width && marks.data != nullptr; ++byte) {
      if ((unwritten.bits >> 8 * byte & 0xFF) != 0xFF) continue;
      // Causes end with the launch, and global memory outlasts it.
      marks.of(access, lane)[(source - 1) * width + byte] =
          isGlobal ? kNeverWritten : unwritten.cause;
    }
  }
}

}  // namespace warpbook::simulator
