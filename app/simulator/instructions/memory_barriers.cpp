// mbarrier, on which cuda::barrier and cuda::pipeline are built, and the copies that it completes.
// Those write as late as a card may: when the phase is complete.
#include <cstring>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/instructions.hpp"
#include "simulator/instructions/memory.hpp"
#include "simulator/machine/signalling.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint32_t kBarrierBytes = 8;
constexpr std::int64_t kMostArrivals = (1 << 20) - 1;
constexpr std::uint32_t kBulkPieceBytes = 16;

// Bits of Instruction::mode.
constexpr std::uint8_t kDrops = 1;
constexpr std::uint8_t kCountsBytes = 2;
constexpr std::uint8_t kByParity = 4;
constexpr std::uint8_t kArrives = 8;

std::uint64_t addressOf(const Warp& warp, const Instruction& instruction, int lane) {
  return windowOf(instruction.space) + warp.bits(instruction.sources[0], lane) +
         instruction.displacement;
}

// To the checks, its start is a store and each use a load.
std::uint64_t offsetOf(Warp& warp, const Instruction& instruction, int lane, std::uint64_t address,
                       Direction direction) {
  const std::byte* const place =
      locateOne(warp, instruction, lane, address, direction, kBarrierBytes);
  const auto offset = static_cast<std::uint64_t>(place - warp.block->shared.data());
  if (offset >= warp.block->shared.size())
    throw faultOf(FaultKind::InvalidPointer, warp, lane, instruction, "barrier_not_shared");
  return offset;
}

using KnownBarrier = std::pair<const std::uint64_t, MemoryBarrier>;

KnownBarrier& barrierAt(Warp& warp, const Instruction& instruction, int lane,
                        std::uint64_t address) {
  const auto found =
      warp.block->memoryBarriers.find(offsetOf(warp, instruction, lane, address, Direction::Load));
  if (found == warp.block->memoryBarriers.end())
    throw faultOf(FaultKind::StuckAtBarrier, warp, lane, instruction, "barrier_not_initialised");
  return *found;
}

// Calls `visit` with each barrier, and the lanes that name it.
template <class Visit>
void forEachBarrier(Warp& warp, const Instruction& instruction, LaneMask lanes,
                    const Visit& visit) {
  while (lanes != 0) {
    const std::uint64_t address = addressOf(warp, instruction, firstLane(lanes));
    LaneMask alike = 0;
    forEachLane(lanes, [&](int lane) {
      alike |= LaneMask{addressOf(warp, instruction, lane) == address} << lane;
    });
    visit(barrierAt(warp, instruction, firstLane(lanes), address), alike);
    lanes &= ~alike;
  }
}

void landCopies(Block& block, std::uint64_t barrier) {
  for (std::size_t thread = 0; thread < block.copies.size(); ++thread) {
    const Warp& warp = block.warps[thread / kLanes];
    const auto lane = static_cast<int>(thread % kLanes);
    std::erase_if(block.copies[thread], [&](const PendingCopy& copy) {
      if (copy.barrier != barrier) return false;
      const auto [array, origin] = targetOf(warp, Space::Shared, copy.address);
      std::memcpy(array.data + (copy.address - origin), copy.values.data(), copy.bytes);
      if (block.launch.observers.empty()) return true;
      Access access{Direction::Store, Space::Shared, LaneMask{1} << lane, copy.bytes, {}, array};
      access.addresses[lane] = array.start + (copy.address - origin);
      tell(block, &Observer::copyLanding, warp, access);
      return true;
    });
  }
}

void completeIfDue(Block& block, KnownBarrier& known) {
  auto& [offset, barrier] = known;
  if (barrier.pending != 0 || barrier.pendingBytes != 0) return;
  landCopies(block, offset);
  ++barrier.phase;
  barrier.pending = barrier.expected;
  tell(block, &Observer::phaseCompleted, block, offset);
  // They try again.
  for (Warp& warp : block.warps) {
    for (const Path path : std::exchange(warp.paths, {})) {
      const bool wakes = path.state == Path::State::AtMemoryBarrier;
      park(warp, {path.next, path.lanes, wakes ? Path::State::Ready : path.state, path.frame});
    }
  }
}

void countArrivals(Warp& warp, const Instruction& instruction, int lane, KnownBarrier& known,
                   std::int64_t count) {
  MemoryBarrier& barrier = known.second;
  if (count > barrier.pending) {
    throw faultOf(FaultKind::StuckAtBarrier, warp, lane, instruction, "barrier_too_many",
                  {std::to_string(barrier.expected)});
  }
  if ((instruction.mode & kDrops) != 0) barrier.expected -= count;
  barrier.pending -= count;
  completeIfDue(*warp.block, known);
}

void initialise(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    const auto count = static_cast<std::int64_t>(warp.bits(instruction.sources[1], lane));
    if (count > kMostArrivals)
      throw faultOf(FaultKind::StuckAtBarrier, warp, lane, instruction, "barrier_count",
                    {std::to_string(count)});
    warp.block->memoryBarriers[offsetOf(warp, instruction, lane, addressOf(warp, instruction, lane),
                                        Direction::Store)] = {count, count};
  });
}

// Every thread's copy of a cuda::pipeline may do this.
void invalidate(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    warp.block->memoryBarriers.erase(
        offsetOf(warp, instruction, lane, addressOf(warp, instruction, lane), Direction::Load));
  });
}

// The second source is a number of arrivals, or of bytes to expect with one arrival.
void arriveAtBarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachBarrier(warp, instruction, lanes, [&](KnownBarrier& known, LaneMask alike) {
    const bool arrives = (instruction.mode & kArrives) != 0;
    const bool countsBytes = (instruction.mode & kCountsBytes) != 0;
    std::optional<std::uint64_t> toldInPhase;
    forEachLane(alike, [&](int lane) {
      MemoryBarrier& barrier = known.second;
      if (arrives && std::exchange(toldInPhase, barrier.phase) != barrier.phase)
        tell(*warp.block, &Observer::arriving, warp, alike >> lane << lane, known.first);
      const auto number = static_cast<std::int64_t>(warp.bits(instruction.sources[1], lane));
      if (instruction.resultCount > 0) warp.setBits(instruction.results[0], lane, barrier.phase);
      if (countsBytes) barrier.pendingBytes += number;
      countArrivals(warp, instruction, lane, known, countsBytes ? (arrives ? 1 : 0) : number);
    });
  });
}

void testPhase(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachBarrier(warp, instruction, lanes, [&](const KnownBarrier& known, LaneMask alike) {
    LaneMask over = 0;
    forEachLane(alike, [&](int lane) {
      const std::uint64_t difference = warp.bits(instruction.sources[1], lane) ^ known.second.phase;
      over |= LaneMask{((instruction.mode & kByParity) != 0 ? difference & 1 : difference) != 0}
              << lane;
    });
    warp.setPredicate(instruction.results[0], over, alike);
    if (over != 0) tell(*warp.block, &Observer::phaseSeen, warp, known.first);
    if (over != alike && instruction.flow != Flow::Wait) warp.loopsLeft -= kPollCost;
  });
}

void completeCopiesAtBarrier(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Block& block = *warp.block;
  block.copies.resize(block.warps.size() * kLanes);
  forEachBarrier(warp, instruction, lanes, [&](KnownBarrier& known, LaneMask alike) {
    tell(block, &Observer::arriving, warp, alike, known.first);
    forEachLane(alike, [&](int lane) {
      for (PendingCopy& copy : block.copies[warp.index * kLanes + lane]) {
        if (!copy.barrier) copy.barrier = known.first;
      }
      if ((instruction.mode & kArrives) != 0) countArrivals(warp, instruction, lane, known, 1);
    });
  });
}

// The sources are the target, the source and its offset, the size, and the barrier and its offset.
void copyInBulk(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    const auto operand = [&](int source) { return warp.bits(instruction.sources[source], lane); };
    const std::uint64_t bytes = operand(3);
    if (bytes % kBulkPieceBytes != 0)
      throw faultOf(FaultKind::Misaligned, warp, lane, instruction, "bulk_size",
                    {std::to_string(bytes)});
    KnownBarrier& known =
        barrierAt(warp, instruction, lane, kSharedWindow + operand(4) + operand(5));
    for (std::uint64_t done = 0; done < bytes; done += kBulkPieceBytes) {
      const auto to = static_cast<std::uint32_t>(operand(0) + instruction.displacement + done);
      PendingCopy* const copy =
          startCopyOf(warp, instruction, lane, to, operand(1) + operand(2) + done, kBulkPieceBytes,
                      kBulkPieceBytes);
      if (copy == nullptr) break;
      copy->isBulk = true;
      copy->barrier = known.first;
    }
    tell(*warp.block, &Observer::arriving, warp, LaneMask{1} << lane, known.first);
    known.second.pendingBytes -= static_cast<std::int64_t>(bytes);
    completeIfDue(*warp.block, known);
  });
}

// Every form orders memory at least as its default does.
void takeBarrierAddress(Decoder& decoder, std::size_t operand) {
  decoder.takeOneOf({"relaxed", "acquire", "release"});
  decoder.takeOneOf({"cta", "cluster"});
  decoder.require({"b64"});
  decoder.instruction.type = kPredicate;  // no value passes through a register
  decodeAddress(decoder, decoder.operand(operand));
  decoder.instruction.unit = Unit::Shared;
}

void decodeMemoryBarrier(Decoder& decoder) {
  enum : std::uint8_t { Init, Inval, Arrive, Drop, Test, Try, Expect };
  Instruction& instruction = decoder.instruction;
  const int action = decoder.require(
      {"init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait", "expect_tx"});
  const bool arrives = action == Arrive || action == Drop;
  const bool tests = action == Test || action == Try;
  decoder.take("noComplete");
  if (arrives) instruction.mode |= kArrives;
  if (action == Drop) instruction.mode |= kDrops;
  if (action == Expect || decoder.take("expect_tx")) instruction.mode |= kCountsBytes;
  const bool byParity = decoder.take("parity");
  if (byParity) instruction.mode |= kByParity;
  const std::size_t address = arrives || tests ? 1 : 0;
  takeBarrierAddress(decoder, address);
  if (address == 1) decoder.addResult(decoder.operand(0), tests ? kPredicate : kU64);
  const bool hasNumber = decoder.operandCount() > address + 1;
  decoder.addSource(hasNumber ? decoder.operand(address + 1) : ptx::Expression{.bits = 1},
                    tests && !byParity ? kU64 : kU32);
  instruction.handler = tests ? testPhase : arriveAtBarrier;
  if (action == Init) instruction.handler = initialise;
  if (action == Inval) instruction.handler = invalidate;
  if (action == Try) instruction.flow = Flow::Wait;
}

}  // namespace

void decodeCopyWithBarrier(Decoder& decoder, bool isBulk) {
  Instruction& instruction = decoder.instruction;
  if (!isBulk) {
    decoder.require({"arrive"});
    if (decoder.take("noinc")) instruction.mode = kArrives;
    takeBarrierAddress(decoder, 0);
    instruction.handler = completeCopiesAtBarrier;
    return;
  }
  decoder.require({"mbarrier::complete_tx::bytes"});
  decoder.require({"global"});
  decodeAddress(decoder, decoder.operand(0));
  decoder.expectOperands(4);
  const auto addAddress = [&](const ptx::Expression& address, Type type) {
    decoder.addSource({.form = ptx::Expression::Form::Name, .name = address.name}, type,
                      Decoder::Fit::OrWider);
    decoder.addSource(decoder.symbols().constantRow(address.bits, kU64));
  };
  addAddress(decoder.operand(1), kU64);
  decoder.addSource(decoder.operand(2), kU32);
  addAddress(decoder.operand(3), kU32);
  instruction.unit = Unit::Global;
  instruction.mode = kCopiesInBulk;
  instruction.handler = copyInBulk;
}

InstructionSet memoryBarrierRules() { return {{"mbarrier", decodeMemoryBarrier}}; }

}  // namespace warpbook::simulator
