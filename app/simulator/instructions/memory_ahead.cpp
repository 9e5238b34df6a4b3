// Instructions that fetch memory before it is needed.
#include <cstring>

#include "simulator/instructions/access.hpp"
#include "simulator/instructions/memory.hpp"

namespace warpbook::simulator {
namespace {

std::vector<PendingCopy>& copiesOf(const Warp& warp, int lane) {
  Block& block = *warp.block;
  block.copies.resize(block.warps.size() * kLanes);
  return block.copies[warp.index * kLanes + lane];
}

// cp.async reads at once, and writes as late as a card may: when its thread waits for it. Its
// sources are the two addresses, the offset of the second, the size, and how much of that is read
// and not zero.
void startCopy(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    const auto operand = [&](int source) { return warp.bits(instruction.sources[source], lane); };
    startCopyOf(warp, instruction, lane,
                static_cast<std::uint32_t>(operand(0) + instruction.displacement),
                operand(1) + operand(2), static_cast<std::uint32_t>(operand(3)),
                std::min(operand(4), operand(3)));
  });
}

void commitCopies(Warp& warp, const Instruction& /*instruction*/, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    for (PendingCopy& copy : copiesOf(warp, lane)) {
      ++copy.commitsSince;
    }
  });
}

// Its source is how many of the latest groups may go on. With none, it waits for every copy.
void awaitCopies(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  forEachLane(lanes, [&](int lane) {
    const auto isDue = [&](const PendingCopy& copy) {
      return !copy.isBulk && (instruction.sourceCount == 0 ||
                              copy.commitsSince > warp.bits(instruction.sources[0], lane));
    };
    std::vector<PendingCopy>& copies = copiesOf(warp, lane);
    for (PendingCopy& copy : copies) {
      copy.wasSkipped = !isDue(copy);
      if (copy.wasSkipped) continue;
      std::memcpy(locateOne(warp, instruction, lane, kSharedWindow + copy.address, Direction::Store,
                            copy.bytes),
                  copy.values.data(), copy.bytes);
    }
    std::erase_if(copies, isDue);
  });
}

void doNothing(Warp& /*warp*/, const Instruction& /*instruction*/, LaneMask /*lanes*/) {}

void decodeCopy(Decoder& decoder) {
  Instruction& instruction = decoder.instruction;
  decoder.require({"async"});
  instruction.type = kPredicate;  // no value passes through a register
  if (const std::optional<int> kind = decoder.takeOneOf({"mbarrier", "bulk"}))
    return decodeCopyWithBarrier(decoder, *kind == 1);
  if (decoder.take("commit_group")) {
    instruction.handler = commitCopies;
    return;
  }
  if (const std::optional<int> wait = decoder.takeOneOf({"wait_all", "wait_group"})) {
    decoder.expectOperands(*wait);
    if (*wait == 1) decoder.addSource(decoder.operand(0), kU32);
    instruction.handler = awaitCopies;
    return;
  }
  decoder.require({"ca", "cg"});
  decoder.require({"global"});
  decoder.takeOneOf({"L2::64B", "L2::128B", "L2::256B"});
  decodeAddress(decoder, decoder.operand(0));
  const ptx::Expression& from = decoder.operand(1);
  const std::uint64_t bytes = decoder.operand(2).bits;
  const bool isPlain = instruction.space == Space::Shared && decoder.operandCount() <= 4;
  if (!isPlain || (bytes != 4 && bytes != 8 && bytes != 16)) decoder.refuse();
  decoder.addSource({.form = ptx::Expression::Form::Name, .name = from.name}, kU64);
  decoder.addSource(decoder.symbols().constantRow(from.bits, kU64));
  decoder.addSource(decoder.symbols().constantRow(bytes, kU32));
  decoder.addSource(decoder.operand(decoder.operandCount() - 1), kU32);
  instruction.unit = Unit::Global;
  instruction.handler = startCopy;
}

void decodePrefetch(Decoder& decoder) {
  decoder.takeSpace();
  decoder.require({"L1", "L2", "L2::evict_last", "L2::evict_normal"});
  decoder.instruction.handler = doNothing;
}

}  // namespace

PendingCopy* startCopyOf(Warp& warp, const Instruction& instruction, int lane, std::uint32_t to,
                         std::uint64_t from, std::uint32_t bytes, std::uint64_t given) {
  const std::uint32_t piece = given == bytes ? bytes : 1;
  std::array<std::byte, 16> values{};
  for (std::uint64_t done = 0; done < given; done += piece) {
    std::memcpy(&values[done],
                locateOne(warp, instruction, lane, from + done, Direction::Load, piece), piece);
  }
  const auto [array, origin] = targetOf(warp, Space::Shared, to);
  if (!Region{origin, array.bytes}.holds(to, bytes) || (to - origin) % bytes != 0) {
    locateOne(warp, instruction, lane, kSharedWindow + to, Direction::Store, bytes);  // faults
    return nullptr;
  }
  if (!warp.block->launch.observers.empty()) {
    Access access{Direction::Store, Space::Shared, LaneMask{1} << lane, bytes, {}, array};
    access.addresses[lane] = array.start + (to - origin);
    tell(*warp.block, &Observer::copyStarting, warp, instruction, access);
  }
  return &copiesOf(warp, lane)
              .emplace_back(to, bytes, values, 0, lineOf(warp, instruction, warp.frame));
}

InstructionSet aheadRules() {
  return {{"cp", decodeCopy}, {"prefetch", decodePrefetch}, {"prefetchu", decodePrefetch}};
}

}  // namespace warpbook::simulator
