#include "simulator/machine/data_flow.hpp"

#include <algorithm>
#include <set>

#include "simulator/machine/block.hpp"

namespace warpbook::simulator {
namespace {

constexpr int kMostMoves = 8;

const DataFlow::Instructions& listIn(
    const std::unordered_map<std::uint32_t, DataFlow::Instructions>& lists, Operand row) {
  static const DataFlow::Instructions none;
  const auto found = lists.find(row.offset);
  return found != lists.end() ? found->second : none;
}

}  // namespace

DataFlow::DataFlow(const Kernel& kernel) : kernel_(kernel) {
  for (const Instruction& instruction : kernel.code) {
    for (const Operand row : resultsOf(instruction)) {
      writers_[row.offset].push_back(&instruction);
    }
    for (const Operand row : sourcesOf(instruction)) {
      readers_[row.offset].push_back(&instruction);
    }
    if (instruction.guard.offset != 0) readers_[instruction.guard.offset].push_back(&instruction);
  }
  for (const ConstantRow& constant : kernel.constants) {
    constants_[constant.row.offset] = constant.bits;
  }
  for (const Kernel::SpecialRow& special : kernel.specials) {
    if (special.special == Special::ThreadIndex || special.special == Special::BlockIndex)
      indices_.insert(special.row.offset);
  }
}

std::string_view DataFlow::opcodeOf(const Instruction& instruction) const {
  const std::string_view spelling = kernel_.origins[instruction.origin].spelling;
  return spelling.substr(0, spelling.find('.'));
}

const DataFlow::Instructions& DataFlow::writersOf(Operand row) const {
  return listIn(writers_, row);
}

const DataFlow::Instructions& DataFlow::readersOf(Operand row) const {
  return listIn(readers_, row);
}

const Instruction* DataFlow::onlyWriterOf(Operand row) const {
  const Instructions& writers = writersOf(row);
  return writers.size() == 1 ? writers.front() : nullptr;
}

std::optional<std::uint64_t> DataFlow::constantIn(Operand row) const {
  for (int moves = 0; moves < kMostMoves; ++moves) {
    if (const auto found = constants_.find(row.offset); found != constants_.end())
      return found->second;
    const Instruction* writer = onlyWriterOf(row);
    if (writer == nullptr || opcodeOf(*writer) != "mov" || writer->sourceCount != 1) break;
    row = writer->sources[0];
  }
  return std::nullopt;
}

// A function's arguments and its result pass through its frame.
bool DataFlow::touchesFrame(const Instruction& instruction) const {
  return instruction.space == Space::Local &&
         kernel_.origins[instruction.origin].spelling.find(".param") != std::string::npos;
}

bool DataFlow::mayDependOnThread(Operand row) const {
  std::unordered_set<std::uint32_t> seen;
  for (std::vector pending{row}; !pending.empty();) {
    const Operand next = pending.back();
    pending.pop_back();
    if (indices_.contains(next.offset)) return true;
    if (!seen.insert(next.offset).second) continue;
    for (const Instruction* writer : writersOf(next)) {
      if (touchesFrame(*writer)) return true;
      if (!writer->touchesMemory) std::ranges::copy(sourcesOf(*writer), back_inserter(pending));
    }
  }
  return false;
}

DataFlow::Reach DataFlow::reachOf(const Instruction& source) {
  if (const auto found = reaches_.find(&source); found != reaches_.end()) return found->second;
  const Instruction* const end = kernel_.code.data() + kernel_.code.size();
  // What is written into the frame is an argument if a call comes next, and else the result.
  const auto comesBeforeACall = [&](const Instruction* store) {
    const Instruction* next = std::find_if(store, end, [](const Instruction& one) {
      return one.flow != Flow::Next || one.callsDriver;
    });
    return next != end && (next->flow == Flow::Call || next->callsDriver);
  };
  const auto isComputed = [&](Operand row) {
    static const std::set<std::string_view> opcodes{"add", "fma", "mad", "max",
                                                    "min", "mul", "sub"};
    const Instruction* writer = onlyWriterOf(row);
    return writer != nullptr && opcodes.contains(opcodeOf(*writer));
  };
  Reach reach;
  std::unordered_set<std::uint32_t> seen;
  std::vector<Operand> pending(resultsOf(source).begin(), resultsOf(source).end());
  while (!pending.empty() && reach.use != Use::Deciding) {
    const Operand row = pending.back();
    pending.pop_back();
    if (!seen.insert(row.offset).second) continue;
    for (const Instruction* reader : readersOf(row)) {
      const bool isPlain = reader->flow == Flow::Next && reader->guard.offset != row.offset;
      if (isPlain && !reader->touchesMemory) {
        std::ranges::copy(resultsOf(*reader), back_inserter(pending));
      } else if (isPlain && touchesFrame(*reader) && !comesBeforeACall(reader)) {
        reach.isReturned = true;
      } else {
        const bool onlyStores = isPlain && reader->ordering == Ordering::Volatile &&
                                reader->sources[0].offset != row.offset && isComputed(row);
        reach.use = std::max(reach.use, onlyStores ? Use::Updating : Use::Deciding);
      }
    }
  }
  return reaches_[&source] = reach;
}

DataFlow::Use DataFlow::useOf(const Warp& warp, const Instruction& instruction) {
  Reach reach = reachOf(instruction);
  for (std::uint32_t frame = warp.frame; frame != 0 && reach.isReturned;) {
    reach.isReturned = false;
    // The caller takes the result straight after the call.
    for (const Instruction* next = &kernel_.code[warp.frames[frame].returnTo];
         touchesFrame(*next) && next->resultCount > 0; ++next) {
      const Reach further = reachOf(*next);
      reach = {std::max(reach.use, further.use), reach.isReturned || further.isReturned};
    }
    frame = warp.frames[frame].parent;
  }
  return reach.use;
}

bool DataFlow::mayBeUsed(const Instruction& instruction, int depth) {
  const Reach reach = reachOf(instruction);
  if (reach.use != Use::None || !reach.isReturned) return reach.use != Use::None;
  if (depth == kMostMoves) return true;
  const auto index = static_cast<std::uint32_t>(&instruction - kernel_.code.data());
  for (const Instruction& call : kernel_.code) {
    if (call.flow != Flow::Call) continue;
    const Routine& callee = kernel_.routines[call.target];
    if (call.sourceCount == 0 && (index < callee.begin || index >= callee.end)) continue;
    for (const Instruction* next = &call + 1; touchesFrame(*next) && next->resultCount > 0;
         ++next) {
      if (mayBeUsed(*next, depth + 1)) return true;
    }
  }
  return false;
}

}  // namespace warpbook::simulator
