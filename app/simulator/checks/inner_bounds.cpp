#include "simulator/checks/inner_bounds.hpp"

#include "base/demangle.hpp"
#include "simulator/machine/rows.hpp"

namespace warpbook::simulator {
namespace {

// The lanes in which `after` is not within `last` bytes of `before`.
WARPBOOK_VECTORISED LaneMask lanesBeyond(const Row<std::uint64_t>& before,
                                         const Row<std::uint64_t>& after,
                                         std::uint64_t displacement, std::uint64_t last) {
  // The top bit shows a distance below 0, or above `last`.
  std::uint64_t signs = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    const std::uint64_t distance = after[lane] + displacement - before[lane];
    signs |= distance | (last - distance);
  }
  if (static_cast<std::int64_t>(signs) >= 0) return 0;
  std::uint64_t beyond = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    beyond |= after[lane] + displacement - before[lane] > last ? std::uint64_t{kLaneBits[lane]} : 0;
  }
  return static_cast<LaneMask>(beyond);
}

bool areAllUpTo(const Row<std::uint32_t>& row, std::uint32_t last) {
  // The top bit shows a value below 0, or above `last`.
  std::uint32_t signs = 0;
  for (const std::uint32_t value : row) {
    signs |= value | (last - value);
  }
  return static_cast<std::int32_t>(signs) >= 0;
}

}  // namespace

void InnerBoundsCheck::accessing(const Warp& warp, const Instruction& instruction,
                                 const Access& access) {
  const Array& array = access.array;
  std::uint64_t rowBytes = array.slot != nullptr ? array.slot->rowBytes : 0;
  if (array.allocation != nullptr) {
    if (array.allocation->pitch != 0 && access.direction != Direction::Load)
      checkPadding(warp, instruction, access);
    if (instruction.unit == Unit::Texture) return;
    const auto found = kernel_.rowBytesAt.find(array.start);
    if (found != kernel_.rowBytesAt.end()) rowBytes = found->second;
  } else if (access.space == Space::Local && array.slot->routine != 0) {
    checkFrame(warp, instruction, access);
  }
  if (rowBytes == 0) return;
  if (movesRegisters(instruction, access)) {
    checkRows(warp, instruction, access, rowBytes);
  } else if (const Instruction* passing =
                 access.direction == Direction::Atomic ? firstArgumentOf(warp) : nullptr) {
    checkRows(warp, *passing, access, rowBytes);
  }
}

// Unoptimised code calls atomicAdd, so the subscripts are where the student passes it the address.
const Instruction* InnerBoundsCheck::firstArgumentOf(const Warp& warp) const {
  const auto isStudents = [&](std::uint32_t index) {
    return kernel_.lines[kernel_.origins[kernel_.code[index].origin].line].isStudents;
  };
  for (std::uint32_t frame = warp.frame; frame != 0; frame = warp.frames[frame].parent) {
    std::uint32_t index = warp.frames[frame].returnTo - 1;
    if (!isStudents(index)) continue;
    while (index > 0 && passesArgument(kernel_.code[index - 1])) {
      --index;
    }
    const Instruction& first = kernel_.code[index];
    return passesArgument(first) && first.sources[1].cellBytes == 8 ? &first : nullptr;
  }
  return nullptr;
}

bool InnerBoundsCheck::passesArgument(const Instruction& instruction) const {
  return kernel_.origins[instruction.origin].spelling.starts_with("st.param");
}

// By how many bytes an addition moves an address for each step of its index; 0 if it is no such.
std::uint64_t InnerBoundsCheck::strideOf(const Instruction& addition) {
  const Instruction* const scaling = flow_->onlyWriterOf(addition.sources[1]);
  if (scaling == nullptr || scaling->sourceCount != 2) return 0;
  const std::uint64_t factor = flow_->constantIn(scaling->sources[1]).value_or(0);
  if (flow_->opcodeOf(*scaling) == "shl") return factor < 32 ? std::uint64_t{1} << factor : 0;
  return flow_->opcodeOf(*scaling) == "mul" ? factor : 0;
}

// Nothing can have changed it since the addition, if it is written in one place.
void InnerBoundsCheck::findIndex(Subscript& subscript, const Instruction& addition) {
  const std::uint64_t stride = strideOf(addition);
  if (stride == 0 || subscript.displacement != 0 || subscript.bytes > INT32_MAX) return;
  const Instruction* const widening =
      flow_->onlyWriterOf(flow_->onlyWriterOf(addition.sources[1])->sources[0]);
  if (widening == nullptr || flow_->onlyWriterOf(widening->sources[0]) == nullptr) return;
  const std::string& spelling = kernel_.origins[widening->origin].spelling;
  if (spelling != "cvt.s64.s32" && spelling != "cvt.u64.u32") return;
  if (widening->sources[0].cellBytes != 4) return;
  subscript.index = widening->sources[0];
  subscript.lastIndex = static_cast<std::uint32_t>((subscript.bytes - 1) / stride);
}

// Unoptimised code adds one subscript at a time, all on the line of the access. A pointer that was
// made on another line may be meant to run across rows, and so may a[0][i], which has no addition
// for its row.
InnerBoundsCheck::Subscripts InnerBoundsCheck::subscriptsOf(const Instruction& instruction,
                                                            std::uint64_t rowBytes) {
  const auto additionInto = [&](Operand row) -> const Instruction* {
    const Instruction* const writer = flow_->onlyWriterOf(row);
    const bool isOne =
        writer != nullptr && kernel_.origins[writer->origin].spelling == "add.s64" &&
        kernel_.origins[writer->origin].line == kernel_.origins[instruction.origin].line;
    return isOne ? writer : nullptr;
  };
  const auto choosesRow = [&](const Instruction* addition) {
    if (addition == nullptr) return false;
    const std::uint64_t constant = flow_->constantIn(addition->sources[1]).value_or(1);
    return strideOf(*addition) == rowBytes || constant % rowBytes == 0;
  };
  const bool isArgument = passesArgument(instruction);
  const Operand address = instruction.sources[isArgument ? 1 : 0];
  const Instruction* addition = additionInto(address);
  Operand row = address;
  if (addition != nullptr && strideOf(*addition) != rowBytes) {
    row = addition->sources[0];
    addition = additionInto(row);
  }
  if (!choosesRow(addition)) return {};

  Subscripts subscripts{{row, address, isArgument ? 0 : instruction.displacement, rowBytes}};
  if (row.offset != address.offset) findIndex(subscripts.front(), *additionInto(address));
  for (const Instruction* outer = additionInto(addition->sources[0]); outer != nullptr;
       outer = additionInto(outer->sources[0])) {
    const std::uint64_t step = subscripts.back().bytes;
    const std::uint64_t stride = strideOf(*outer);
    if (stride <= step || stride % step != 0) break;
    subscripts.push_back({outer->results[0], subscripts.back().before, 0, stride, step});
  }
  return subscripts;
}

inline const InnerBoundsCheck::Subscripts& InnerBoundsCheck::knownSubscriptsOf(
    const Instruction& instruction, std::uint64_t rowBytes) {
  auto& [knownFor, subscripts] = subscripts_[&instruction - kernel_.code.data()];
  if (knownFor != rowBytes) [[unlikely]] {
    knownFor = rowBytes;
    subscripts = subscriptsOf(instruction, rowBytes);
  }
  return subscripts;
}

inline LaneMask InnerBoundsCheck::lanesPast(const Warp& warp, const Subscript& subscript) {
  if (subscript.index && areAllUpTo(warp.row<std::uint32_t>(*subscript.index), subscript.lastIndex))
    return 0;
  return lanesBeyond(warp.row<std::uint64_t>(subscript.before),
                     warp.row<std::uint64_t>(subscript.after), subscript.displacement,
                     subscript.bytes - 1);
}

bool InnerBoundsCheck::keepsToRows(const Warp& warp, const Instruction& instruction,
                                   std::uint64_t rowBytes) {
  LaneMask past = 0;
  for (const Subscript& subscript : knownSubscriptsOf(instruction, rowBytes)) {
    past |= lanesPast(warp, subscript);
  }
  return past == 0;
}

void InnerBoundsCheck::checkRows(const Warp& warp, const Instruction& instruction,
                                 const Access& access, std::uint64_t rowBytes) {
  for (const Subscript& subscript : knownSubscriptsOf(instruction, rowBytes)) {
    const LaneMask lanes = access.lanes & lanesPast(warp, subscript);
    if (lanes != 0) reportRow(warp, instruction, access, subscript, lanes);
  }
}

[[gnu::cold]] void InnerBoundsCheck::reportRow(const Warp& warp, const Instruction& instruction,
                                               const Access& access, const Subscript& subscript,
                                               LaneMask lanes) {
  const auto& before = warp.row<std::uint64_t>(subscript.before);
  const auto& after = warp.row<std::uint64_t>(subscript.after);
  const auto describe = [&] {
    const int lane = firstLane(lanes);
    const auto indexAt = [&](std::int64_t offset) {
      return subscript.step != 0 ? offset / static_cast<std::int64_t>(subscript.step)
                                 : elementAt(access.array, offset, access.bytes);
    };
    const auto offset = static_cast<std::int64_t>(after[lane] - before[lane]);
    return about(warp, lane, subscript.step != 0 ? "past_dimension" : "past_row",
                 {nameOf(access.array), std::to_string(indexAt(offset + subscript.displacement)),
                  std::to_string(indexAt(static_cast<std::int64_t>(subscript.bytes)))});
  };
  findings_.add({FindingKind::OutOfBounds, lineOf(warp, instruction, warp.frame), 0,
                 identityOf(access.array)},
                warp, lanes, describe);
}

// A wide store may end in the padding, which is one of the things that it is for.
void InnerBoundsCheck::checkPadding(const Warp& warp, const Instruction& instruction,
                                    const Access& access) {
  const Allocation& allocation = *access.array.allocation;
  forEachLane(access.lanes, [&](int lane) {
    if (!allocation.isPadding(access.addresses[lane])) return;
    const std::uint64_t inRow = access.offset(lane) % allocation.pitch;
    const auto describe = [&] {
      return about(warp, lane, "pitch_padding",
                   {nameOf(access.array), std::to_string(inRow),
                    std::to_string(access.offset(lane) / allocation.pitch),
                    std::to_string(allocation.rowBytes), std::to_string(allocation.pitch)});
    };
    findings_.add({FindingKind::OutOfBounds, lineOf(warp, instruction, warp.frame), 0, &allocation},
                  warp, LaneMask{1} << lane, describe);
  });
}

void InnerBoundsCheck::checkFrame(const Warp& warp, const Instruction& instruction,
                                  const Access& access) {
  const Slot& slot = *access.array.slot;
  for (std::uint32_t index = warp.frame; index != 0; index = warp.frames[index].parent) {
    const Frame& frame = warp.frames[index];
    if (frame.routine == slot.routine && frame.start + slot.offset == access.array.start) return;
  }
  const auto describe = [&] {
    return about(warp, firstLane(access.lanes), "returned_local",
                 {nameOf(access.array), plainName(kernel_.routines[slot.routine].name)});
  };
  findings_.add({FindingKind::UseAfterFree, lineOf(warp, instruction, warp.frame), 0, &slot}, warp,
                access.lanes, describe);
}

}  // namespace warpbook::simulator
