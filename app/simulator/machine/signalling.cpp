#include "simulator/machine/signalling.hpp"

#include <algorithm>
#include <set>

#include "simulator/machine/data_flow.hpp"

namespace warpbook::simulator {
namespace {

void markLoadsBehind(Operand expected, const DataFlow& flow, Kernel& kernel) {
  std::set<std::uint32_t> seen;
  for (std::vector pending{expected}; !pending.empty();) {
    const Operand row = pending.back();
    pending.pop_back();
    if (!seen.insert(row.offset).second) continue;
    for (const Instruction* writer : flow.writersOf(row)) {
      if (writer->touchesMemory) {
        kernel.code[writer - kernel.code.data()].feedsSwap = true;
      } else {
        std::ranges::copy(sourcesOf(*writer), std::back_inserter(pending));
      }
    }
  }
}

}  // namespace

void markAtomics(Kernel& kernel) {
  LazyDataFlow flow(kernel);
  for (Instruction& instruction : kernel.code) {
    const std::string& spelling = kernel.origins[instruction.origin].spelling;
    if (!instruction.touchesMemory ||
        !(spelling.starts_with("atom.") || spelling.starts_with("red.")))
      continue;
    instruction.onlyUpdates = !flow->mayBeUsed(instruction);
    if (spelling.find(".cas") != std::string::npos)
      markLoadsBehind(instruction.sources[1], *flow, kernel);
  }
}

void ignoreTimerOfWaits(Kernel& kernel) {
  if (std::ranges::count(kernel.code, Flow::Wait, &Instruction::flow) == 0) return;
  for (Instruction& instruction : kernel.code) {
    if (instruction.unit == Unit::Clock && instruction.mode == kReadsGlobalTimer)
      instruction.unit = Unit::Arithmetic;
  }
}

}  // namespace warpbook::simulator
