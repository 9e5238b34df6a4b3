#include "simulator/checks/unwritten_bits.hpp"

#include <map>
#include <set>
#include <utility>

#include "simulator/machine/control_flow.hpp"
#include "simulator/machine/instruction_copy.hpp"

namespace warpbook::simulator {

void WatchedCode::add(Operand row) {
  const std::vector<Instruction>& code = kernel_.code;
  for (auto index = static_cast<std::uint32_t>(places_.size()); index < code.size(); ++index) {
    const Instruction& instruction = code[index];
    places_.push_back(UINT32_MAX);
    for (const auto operands :
         {sourcesOf(instruction), resultsOf(instruction), std::span(&instruction.guard, 1)}) {
      for (const Operand named : operands) {
        unwatched_[named.offset].push_back(index);
      }
    }
  }
  const auto naming = unwatched_.extract(row.offset);
  if (!naming) return;
  for (const std::uint32_t index : naming.mapped()) {
    for (std::int64_t place = index; place >= 0 && places_[place] > index; --place) {
      places_[place] = index;
    }
  }
}

bool movesBits(const std::string& spelling) {
  static const std::set<std::string_view> opcodes{"and",  "bfe",  "bfi", "lop3", "mov", "not", "or",
                                                  "prmt", "selp", "shf", "shl",  "shr", "xor"};
  const std::string_view opcode = std::string_view(spelling).substr(0, spelling.find('.'));
  return opcodes.contains(opcode) || (opcode == "cvt" && spelling.find('f') == spelling.npos);
}

ResultBits bitsReached(const Warp& warp, const Instruction& instruction, LaneMask lanes,
                       const UnwrittenRegisters& registers) {
  InstructionCopy copy(warp, instruction);
  ResultBits baseline{};
  ResultBits reached{};
  // All of them clear, all of them set, and then those of only the first source set.
  for (const std::uint32_t setSources : {0U, ~0U, 1U}) {
    for (int source = 0; source < instruction.sourceCount; ++source) {
      const Operand operand = instruction.sources[source];
      forEachLane(lanes, [&](int lane) {
        const std::uint64_t unwritten = registers.of(operand, lane).bits;
        const std::uint64_t known = valueIn(warp, operand, lane) & ~unwritten;
        copy.setSource(source, lane, hasLane(setSources, source) ? known | unwritten : known);
      });
    }
    copy.run(lanes);
    for (int result = 0; result < instruction.resultCount; ++result) {
      forEachLane(lanes, [&](int lane) {
        if (setSources == 0) baseline[result][lane] = copy.result(result, lane);
        reached[result][lane] |= baseline[result][lane] ^ copy.result(result, lane);
      });
    }
  }
  return reached;
}

// Walks back from each read until a write stops it. One that gets to the start is an answer.
std::vector<Operand> readBeforeWritten(const Kernel& kernel, const Routine& routine) {
  const std::vector<Instruction>& code = kernel.code;
  std::multimap<std::uint32_t, std::uint32_t> jumpsTo;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> readers;
  for (std::uint32_t index = routine.begin; index < routine.end; ++index) {
    const Instruction& instruction = code[index];
    if (instruction.flow == Flow::Branch) jumpsTo.emplace(instruction.target, index);
    readers[instruction.guard.offset].push_back(index);
    for (const Operand source : sourcesOf(instruction)) {
      readers[source.offset].push_back(index);
    }
  }
  for (const ConstantRow& address : routine.addressRows) {
    readers.erase(address.row.offset);
  }

  std::vector<Operand> unset;
  std::vector<std::uint32_t> seenFor(routine.end - routine.begin);
  for (const Operand row : routine.rows) {
    std::vector<std::uint32_t>& pending = readers[row.offset];
    const auto passThrough = [&](std::uint32_t index) {
      if (std::ranges::count(resultsOf(code[index]), row.offset, &Operand::offset) > 0) return;
      if (std::exchange(seenFor[index - routine.begin], row.offset) != row.offset) {
        pending.push_back(index);
      }
    };
    while (!pending.empty() && pending.back() != routine.begin) {
      const std::uint32_t index = pending.back();
      pending.pop_back();
      if (fallsThrough(code[index - 1])) passThrough(index - 1);
      for (auto [jump, end] = jumpsTo.equal_range(index); jump != end; ++jump) {
        passThrough(jump->second);
      }
    }
    if (!pending.empty()) unset.push_back(row);
  }
  return unset;
}

}  // namespace warpbook::simulator
