// What loads, stores and atomics have in common: finding and checking each lane's bytes.
#pragma once

#include "simulator/instructions/instructions.hpp"
#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

// The array that an address was derived from. It has no bytes if there is none.
struct Target {
  Array array;
  std::uint64_t origin = 0;  // the address of its first byte, in the instruction's terms
};

inline Target targetOf(const Warp& warp, Space space, std::uint64_t address) {
  Block& block = *warp.block;
  std::uint64_t window = 0;
  if (space == Space::Generic) {
    space = spaceOf(address);
    window = windowOf(space);
    address -= window;
  }
  if (space == Space::Shared) {
    const std::uint64_t number = sharedArrayOf(address);
    // A wild index: whichever array it came from, it is beyond all of shared memory.
    const std::uint64_t known = number < block.sharedArrays.size() ? number : 0;
    const Slot& slot = block.sharedArrays[known];
    return {{space, slot.offset, slot.bytes, block.shared.data() + slot.offset, 0, &slot},
            window + sharedAddress(known)};
  }
  if (space == Space::Local) {
    const std::vector<Slot>& arrays = block.launch.kernel.localArrays;
    const std::uint64_t number = localArrayOf(address);
    const Slot& slot = arrays[number < arrays.size() ? number : 0];
    const std::uint64_t frame = localFrameOf(address);
    const std::uint64_t start = frame + slot.offset;
    if (start + slot.bytes > block.local.stride()) return {{space}, window};
    return {{space, start, slot.bytes, block.local.of(std::uint64_t{warp.index} * kLanes) + start,
             block.local.stride(), &slot},
            window + localAddress(number, frame)};
  }
  if (space == Space::Parameter) {
    // A store to a parameter is refused before it happens.
    const std::vector<std::byte>& parameters = block.launch.parameters;
    return {{space, 0, parameters.size(), const_cast<std::byte*>(parameters.data())}, window};
  }
  Allocation* const allocation = block.recentAllocations.near(block.launch.memory, address);
  if (allocation == nullptr) return {{space}};
  const Region& region = allocation->region;
  return {{space, region.start, region.bytes, region.data, 0, nullptr, allocation}, region.start};
}

// For the model of memory that is not on the device.
template <class Offset>
void markReached(const Array& array, LaneMask lanes, const Offset& offsetOf) {
  if (array.allocation == nullptr || !array.allocation->reached) return;
  forEachLane(lanes, [&](int lane) { array.allocation->reached->mark(offsetOf(lane)); });
}

// Before a lane's bytes are touched. `bytes` may reach beyond the array.
inline void prepare(const Array& array, std::uint64_t offset, std::uint64_t bytes) {
  if (array.allocation != nullptr && array.allocation->hasUnusedParts())
    array.allocation->prepare(offset, bytes);
}

// Keeps the block's books, for an access that has passed its check.
void noteSignal(Warp& warp, const Instruction& instruction, const Array& array,
                Direction direction);
inline void noteAccess(Warp& warp, const Instruction& instruction, const Array& array,
                       Direction direction) {
  if (array.space == Space::Parameter && direction != Direction::Load)
    throw unsupportedFault(warp, instruction);
  if (instruction.ordering != Ordering::Plain) noteSignal(warp, instruction, array, direction);
  if (array.space != Space::Global) return;
  Block& block = *warp.block;
  if (direction == Direction::Store) block.storedGlobally = true;
  if (block.share != nullptr && direction != Direction::Atomic &&
      (instruction.feedsSwap || block.share->hasUpdated(array.allocation)))
    block.takeTurn();
}

// The same, and tells the observers.
inline void announce(Warp& warp, const Instruction& instruction, const Access& access) {
  noteAccess(warp, instruction, access.array, access.direction);
  if (warp.timer != nullptr) warp.timer->accessing(warp, instruction, access);
  for (Observer* observer : warp.block->accessObservers) {
    observer->accessing(warp, instruction, access);
  }
}

// Checks every lane's access, tells the observers, and returns where its bytes are kept.
// Throws Fault. Entries for other lanes may hold anything.
Row<std::byte*> locate(Warp& warp, const Instruction& instruction, LaneMask lanes,
                       Direction direction, std::uint32_t bytes);

// The same for global addresses that the instruction has worked out itself.
Row<std::byte*> locateAt(Warp& warp, const Instruction& instruction, LaneMask lanes,
                         const Row<std::uint64_t>& addresses, Direction direction,
                         std::uint32_t bytes, bool continuesRequest);

// The same for one lane and a generic address.
std::byte* locateOne(Warp& warp, const Instruction& instruction, int lane, std::uint64_t address,
                     Direction direction, std::uint32_t bytes);

// Takes .volatile, .acquire, .gpu and the like. One thread runs at a time and no cache keeps
// values, so they change no result. True if the access is not a plain one.
bool takeOrdering(Decoder& decoder);

// Takes the state space, decodes the address, and sets the unit to match.
void decodeAddress(Decoder& decoder, const ptx::Expression& address);

}  // namespace warpbook::simulator
