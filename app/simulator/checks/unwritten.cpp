#include "simulator/checks/unwritten.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/instructions/collective.hpp"
#include "simulator/machine/collectives.hpp"
#include "simulator/ptx/fragments.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::uint64_t kAllBits = ~std::uint64_t{0};

}  // namespace

UnwrittenCheck::UnwrittenCheck(const Kernel& kernel, Findings& findings)
    : kernel_(kernel),
      spread_(findings.spread),
      causes_(findings),
      unsetRows_(kernel.routines.size()) {}

void UnwrittenCheck::blockStarted(const Block& block) {
  if (!blocks_.contains(&block)) {
    blocks_.emplace(&block, BlockState{{block.warps.size(), UnwrittenRegisters(kernel_, watched_)},
                                       {},
                                       {block.warps.size() * kLanes, std::byte{kNeverWritten}}});
  }
  blockResumed(block);
  block_->shared.assign(block.sharedArrays[kWholeShared].bytes, kNeverWritten);
  block_->shared.resize(block.shared.size(), kWritten);
  block_->fillings.assign(block.sharedArrays.size(), Filling::Unknown);
  for (const Warp& warp : block.warps) {
    block_->warps[warp.index].clear();
    entered(warp, warp.live);
  }
}

void UnwrittenCheck::blockResumed(const Block& block) { block_ = &blocks_.at(&block); }

void UnwrittenCheck::barrierReleased(const Block& /*block*/, std::uint32_t /*warps*/) {
  std::ranges::replace(block_->fillings, Filling::Partial, Filling::Unknown);
}

void UnwrittenCheck::entered(const Warp& warp, LaneMask lanes) {
  const Frame& frame = warp.frames[warp.frame];
  const Routine& routine = kernel_.routines[frame.routine];
  block_->local.reserve(warp.block->local.stride());
  if (const std::uint64_t bytes = routine.frameBytes - routine.argumentBytes) {
    forEachLane(lanes, [&](int lane) {
      std::byte* const marks = block_->local.of(warp.index * kLanes + lane);
      std::memset(marks + frame.start + routine.argumentBytes, kNeverWritten, bytes);
    });
  }
  // The optimiser leaves registers unset wherever it has proved that their value does not matter.
  if (!kernel_.isUnoptimised) return;
  std::optional<std::vector<Operand>>& rows = unsetRows_[frame.routine];
  if (!rows) rows = readBeforeWritten(kernel_, routine);
  if (rows->empty()) return;
  const UnwrittenBits unset{kAllBits, causes_.note({.source = Cause::Source::Variable})};
  for (const Operand row : *rows) {
    forEachLane(lanes, [&](int lane) { block_->warps[warp.index].set(row, lane, unset); });
  }
  warp.watched = watched_.places();
}

// Its registers are dead now, or are about to get a recursive caller's values back.
void UnwrittenCheck::returning(const Warp& warp, LaneMask lanes) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  if (registers.empty()) return;
  for (const Operand row : kernel_.routines[warp.frames[warp.frame].routine].rows) {
    registers.clear(row, lanes);
  }
}

// A value is reported once, and then counts as real, so that one mistake does not spread.
void UnwrittenCheck::use(const Warp& warp, const Instruction& instruction, Operand operand,
                         LaneMask lanes) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  forEachLane(registers.lanesOf(operand) & lanes, [&](int lane) {
    causes_.report(registers.of(operand, lane).cause, warp, lane,
                   lineOf(warp, instruction, warp.frame));
  });
  registers.clear(operand, lanes);
}

void UnwrittenCheck::executing(const Warp& warp, const Instruction& instruction, LaneMask active,
                               LaneMask enabled) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  if (registers.empty()) {
    warp.watched = nullptr;
    return;
  }
  use(warp, instruction, instruction.guard, active);
  if (instruction.flow == Flow::Collective) return;
  if (instruction.flow == Flow::Next && !instruction.touchesMemory) {
    return compute(warp, instruction, enabled);
  }
  // Of a load or a store only the address is used. A store's values are passed on.
  const int used = instruction.touchesMemory ? 1 : instruction.sourceCount;
  for (int source = 0; source < used; ++source) {
    use(warp, instruction, instruction.sources[source], enabled);
  }
  for (int result = 0; result < instruction.resultCount; ++result) {
    registers.clear(instruction.results[result], enabled);
  }
}

void UnwrittenCheck::compute(const Warp& warp, const Instruction& instruction, LaneMask lanes) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  LaneMask unwrittenLanes = 0;
  Row<std::uint8_t> causes;
  for (int source = 0; source < instruction.sourceCount; ++source) {
    const Operand operand = instruction.sources[source];
    const LaneMask own = registers.lanesOf(operand) & lanes;
    forEachLane(own & ~unwrittenLanes,
                [&](int lane) { causes[lane] = registers.of(operand, lane).cause; });
    unwrittenLanes |= own;
  }
  for (int result = 0; result < instruction.resultCount; ++result) {
    registers.clear(instruction.results[result], lanes & ~unwrittenLanes);
  }
  if (unwrittenLanes == 0) return;
  std::optional<ResultBits> reached;
  if (movesBits(kernel_.origins[instruction.origin].spelling)) {
    reached = bitsReached(warp, instruction, unwrittenLanes, registers);
  } else {
    forEachLane(unwrittenLanes, [&](int lane) {
      causes[lane] = causes_.computedFrom(causes[lane], lineOf(warp, instruction, warp.frame));
    });
  }
  for (int result = 0; result < instruction.resultCount; ++result) {
    forEachLane(unwrittenLanes, [&](int lane) {
      const std::uint64_t bits = reached ? (*reached)[result][lane] : kAllBits;
      registers.set(instruction.results[result], lane, {bits, causes[lane]});
    });
  }
}

void UnwrittenCheck::exchanging(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                                LaneMask participants) {
  if (isShuffle(instruction)) return shuffle(warp, instruction, lanes, participants);
  if (isTranspose(instruction)) return transpose(warp, instruction);
  if (instruction.product) return multiply(warp, instruction);
  for (int source = 0; source < instruction.sourceCount; ++source) {
    use(warp, instruction, instruction.sources[source], lanes);
  }
  for (int result = 0; result < instruction.resultCount; ++result) {
    block_->warps[warp.index].clear(instruction.results[result], lanes);
  }
}

// Reading from a lane that takes no part is common, and harmless if the value is dropped.
void UnwrittenCheck::shuffle(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                             LaneMask participants) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  if (registers.empty() && (participants & masksOf(warp, instruction)[0]) == kAllLanes) return;
  Row<UnwrittenBits> received;
  forEachLane(lanes, [&](int lane) {
    const int source = shuffleSource(warp, instruction, lane).value_or(lane);
    const LaneMask mask = masksOf(warp, instruction)[lane];
    // A lane that is not in its own mask has a finding already.
    if (hasLane(participants & mask, source) || !hasLane(mask, lane)) {
      if (hasLane(lanes, source)) received[lane] = registers.of(instruction.sources[0], source);
      return;
    }
    received[lane] = {kAllBits, causes_.note({.source = Cause::Source::AbsentLane,
                                              .weight = Cause::Weight::Data,
                                              .line = lineOf(warp, instruction, warp.frame),
                                              .index = source,
                                              .thread = warp.index * kLanes + lane,
                                              .block = warp.block->placement.number})};
  });
  forEachLane(lanes,
              [&](int lane) { registers.set(instruction.results[0], lane, received[lane]); });
  if (instruction.resultCount == 2) registers.clear(instruction.results[1], lanes);
  warp.watched = watched_.places();
}

void UnwrittenCheck::transpose(const Warp& warp, const Instruction& instruction) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  if (registers.lanesOf(instruction.sources[0]) == 0)
    return registers.clear(instruction.results[0], kAllLanes);
  Row<UnwrittenBits> received;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (const int half : {0, 1}) {
      const UnwrittenBits given = registers.of(instruction.sources[0], transposedFrom(lane, half));
      const std::uint64_t bits = given.bits >> lane / 4 % 2 * 16 & 0xFFFF;
      if (bits != 0) received[lane] = {received[lane].bits | bits << 16 * half, given.cause};
    }
  }
  forEachLane(kAllLanes,
              [&](int lane) { registers.set(instruction.results[0], lane, received[lane]); });
}

// An element of A spoils its row of the product, and one of B its column.
void UnwrittenCheck::multiply(const Warp& warp, const Instruction& instruction) {
  UnwrittenRegisters& registers = block_->warps[warp.index];
  if (registers.empty()) return;
  const MatrixProduct& product = *instruction.product;
  const auto bitsOf = [](const Fragment& fragment, int element) {
    const std::uint8_t bytes = fragment.type.bytes;
    return extend(kAllBits, {Kind::Bits, bytes})
           << 8 * bytes * (element % fragment.elementsInARegister());
  };
  const auto forEachUnwritten = [&](const Fragment& fragment, std::span<const Operand> rows,
                                    const auto& visit) {
    for (int element = 0; element < fragment.elements(); ++element) {
      const Operand row = rows[element / fragment.elementsInARegister()];
      forEachLane(registers.lanesOf(row), [&](int lane) {
        const UnwrittenBits unwritten = registers.of(row, lane);
        if ((unwritten.bits & bitsOf(fragment, element)) != 0)
          visit(fragment.placeOf(lane, element), unwritten.cause);
      });
    }
  };
  Row<std::uint8_t> ofRows{};
  Row<std::uint8_t> ofColumns{};
  Row<Row<std::uint8_t>> ofSums{};
  forEachUnwritten(product.a, product.ofA(),
                   [&](Fragment::Place place, std::uint8_t cause) { ofRows[place.row] = cause; });
  forEachUnwritten(product.b, product.ofB(), [&](Fragment::Place place, std::uint8_t cause) {
    ofColumns[place.column] = cause;
  });
  forEachUnwritten(product.c, product.ofC(), [&](Fragment::Place place, std::uint8_t cause) {
    ofSums[place.row][place.column] = cause;
  });
  for (const Operand row : product.results) {
    registers.clear(row, kAllLanes);
  }
  for (int element = 0; element < product.d.elements(); ++element) {
    const Operand row = product.results[element / product.d.elementsInARegister()];
    for (int lane = 0; lane < kLanes; ++lane) {
      const auto [down, across] = product.d.placeOf(lane, element);
      const std::uint8_t cause = std::max({ofRows[down], ofColumns[across], ofSums[down][across]});
      if (cause == kWritten) continue;
      registers.set(row, lane,
                    {registers.of(row, lane).bits | bitsOf(product.d, element),
                     causes_.computedFrom(cause, lineOf(warp, instruction, warp.frame))});
    }
  }
}

}  // namespace warpbook::simulator
