#include "simulator/instructions/access.hpp"

#include <utility>

#include "simulator/instructions/bad_access.hpp"
#include "simulator/instructions/lanewise.hpp"

namespace warpbook::simulator {
namespace {

struct Request {
  Space space;
  Direction direction;
  std::uint32_t bytes;
  alignas(64) Row<std::uint64_t> addresses;
  bool continues = false;  // an earlier one of the same instruction
};

// Registered host memory may start anywhere, and every other array counts as fully aligned.
std::uint64_t skewOf(const Array& array) { return array.allocation != nullptr ? array.start : 0; }

[[gnu::noinline]] std::byte* fail(Warp& warp, const Instruction& instruction, int lane,
                                  const Request& request) {
  BadAccess access = diagnose(warp, request.space, request.addresses[lane], request.bytes);
  access.lane = lane;
  access.direction = request.direction;
  Block& block = *warp.block;
  bool continues = false;
  for (Observer* observer : block.launch.observers) {
    if (observer->continuesAfter(warp, instruction, access)) continues = true;
  }
  if (!continues) throw accessFault(warp, instruction, access);
  block.nowhere = {};
  return block.nowhere.data();
}

bool isConsecutive(const Access& access) {
  std::uint64_t differences = 0;
  for (int first = 0; first < kLanes; first += Access::kGroup) {
    for (std::uint64_t step = 0; step < Access::kGroup; ++step) {
      differences |= access.addresses[first + step] - access.addresses[first] - step * access.bytes;
    }
  }
  return differences == 0;
}

// Each round takes the lanes that go to the same array as the first one left.
void locateAll(Warp& warp, const Instruction& instruction, LaneMask lanes, const Request& request,
               Row<std::byte*>& places) {
  for (bool isFirst = !request.continues; lanes != 0;) {
    const int leader = firstLane(lanes);
    const Target target = targetOf(warp, request.space, request.addresses[leader]);
    const Array& array = target.array;
    const std::uint64_t last = array.bytes - request.bytes;
    const std::uint64_t skew = skewOf(array);
    const std::uint64_t misalignment = request.bytes - 1;
    Access access;
    std::uint64_t good = 0;
    const auto test = [&](int lane) {
      const std::uint64_t offset = request.addresses[lane] - target.origin;
      access.addresses[lane] = array.start + offset;
      const bool isGood = (offset <= last) & (((offset + skew) & misalignment) == 0);
      good |= isGood ? std::uint64_t{kLaneBits[lane]} : 0;
    };
    if (std::has_single_bit(lanes)) {
      test(leader);
    } else {
      for (int lane = 0; lane < kLanes; ++lane) {
        test(lane);
      }
    }
    access.lanes = array.bytes >= request.bytes ? lanes & good : 0;
    if (!hasLane(access.lanes, leader)) {
      places[leader] = fail(warp, instruction, leader, request);
      lanes &= lanes - 1;
      continue;
    }
    if (request.direction == Direction::Atomic && array.space == Space::Local)
      throw faultOf(FaultKind::InvalidPointer, warp, leader, instruction, "atomic_on_local");
    access.direction = request.direction;
    access.space = array.space;
    access.bytes = request.bytes;
    access.array = array;
    access.continuesRequest = !std::exchange(isFirst, false);
    if (access.lanes == kAllLanes) {
      for (int lane = 0; lane < kLanes; ++lane) {
        places[lane] = access.place(lane);
      }
      if (array.laneStride == 0 && isConsecutive(access))
        access.pattern = Access::Pattern::Consecutive;
    } else {
      forEachLane(access.lanes, [&](int lane) { places[lane] = access.place(lane); });
    }
    if (array.allocation != nullptr && array.allocation->hasUnusedParts())
      forEachStretch(access, [&](int lane, std::uint32_t bytes) {
        prepare(array, access.offset(lane), bytes);
      });
    markReached(array, access.lanes, [&](int lane) { return access.offset(lane); });
    announce(warp, instruction, access);
    lanes &= ~access.lanes;
  }
}

template <class Address>
WARPBOOK_VECTORISED Row<std::byte*> locateBy(Warp& warp, const Instruction& instruction,
                                             LaneMask lanes, Direction direction,
                                             std::uint32_t bytes) {
  Request request;
  request.space = instruction.space;
  request.direction = direction;
  request.bytes = bytes;
  const Row<Address>& bases = warp.row<Address>(instruction.sources[0]);
  const auto displacement = static_cast<Address>(instruction.displacement);
  for (int lane = 0; lane < kLanes; ++lane) {
    request.addresses[lane] = static_cast<Address>(bases[lane] + displacement);
  }
  Row<std::byte*> places;
  locateAll(warp, instruction, lanes, request, places);
  return places;
}

}  // namespace

void noteSignal(Warp& warp, const Instruction& instruction, const Array& array,
                Direction direction) {
  Block& block = *warp.block;
  const bool isGlobal = array.space == Space::Global;
  if (block.yieldsOften()) {
    --block.yieldsLeft;
    warp.yields = true;
    block.yieldsToBlocks |= isGlobal;
  }
  if (!isGlobal || instruction.onlyUpdates) return;
  block.takeTurn();
  if (direction != Direction::Store) block.polledGlobally = true;
  if (direction == Direction::Load && array.start == block.launch.gridWorkspace) {
    warp.yields = block.yieldsToBlocks = true;
    block.waiterForGrid = &warp;
  }
}

Row<std::byte*> locate(Warp& warp, const Instruction& instruction, LaneMask lanes,
                       Direction direction, std::uint32_t bytes) {
  if (instruction.sources[0].cellBytes == 8) {
    return locateBy<std::uint64_t>(warp, instruction, lanes, direction, bytes);
  }
  return locateBy<std::uint32_t>(warp, instruction, lanes, direction, bytes);
}

WARPBOOK_VECTORISED Row<std::byte*> locateAt(Warp& warp, const Instruction& instruction,
                                             LaneMask lanes, const Row<std::uint64_t>& addresses,
                                             Direction direction, std::uint32_t bytes,
                                             bool continuesRequest) {
  Row<std::byte*> places;
  locateAll(warp, instruction, lanes,
            {Space::Global, direction, bytes, addresses, continuesRequest}, places);
  return places;
}

std::byte* locateOne(Warp& warp, const Instruction& instruction, int lane, std::uint64_t address,
                     Direction direction, std::uint32_t bytes) {
  Request request;
  request.space = Space::Generic;
  request.direction = direction;
  request.bytes = bytes;
  request.addresses[lane] = address;
  Row<std::byte*> places;
  locateAll(warp, instruction, kLaneBits[lane], request, places);
  return places[lane];
}

bool takeOrdering(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  instruction.ordersOnlyBlock = decoder.takeOneOf({"cta", "cluster", "gpu", "sys"}) == 0;
  decoder.take("weak");
  const bool isAtomic = decoder.opcode() == "atom" || decoder.opcode() == "red";
  const bool isBoth = decoder.takeOneOf({"acq_rel", "sc"}).has_value();
  instruction.acquires = isBoth || decoder.take("acquire");
  if (isBoth || decoder.take("release")) {
    instruction.ordering = Ordering::Release;
  } else if (instruction.acquires || decoder.take("relaxed") || isAtomic) {
    instruction.ordering = Ordering::Relaxed;
  } else if (decoder.take("volatile")) {
    instruction.ordering = Ordering::Volatile;
  }
  return instruction.ordering != Ordering::Plain;
}

void decodeAddress(Decoder& decoder, const ptx::Expression& address) {
  Instruction& instruction = decoder.instruction;
  instruction.space = decoder.takeSpace();
  decoder.refuseLeftovers();
  decoder.addAddress(address);
  if (instruction.space == Space::Global || instruction.space == Space::Generic) {
    instruction.unit = Unit::Global;
  } else if (instruction.space != Space::Parameter) {
    instruction.unit = Unit::Shared;  // local and constant memory are cached about as near
  }
}

}  // namespace warpbook::simulator
