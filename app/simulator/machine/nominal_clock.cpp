#include "simulator/machine/nominal_clock.hpp"

#include <algorithm>
#include <map>

#include "simulator/machine/control_flow.hpp"

namespace warpbook::simulator {
namespace {

struct NominalCost {
  std::uint32_t latencyCycles;
  std::uint32_t issueTicks;  // for each warp on the multiprocessor
};

// By Unit. Raising one could make an answer that has passed run out of its exercise's budget.
constexpr std::array<NominalCost, kUnits> kNominalCosts{
    {{4, 17}, {40, 256}, {8, 17}, {29, 102}, {300, 102}, {10, 17}, {20, 17}, {300, 102}}};

}  // namespace

// ptxas reorders straight-line code so that independent instructions overlap. So a run of it takes
// as long as its longest chain of dependent ones, and each is charged what it adds to that chain.
void assignNominalCosts(Kernel& kernel) {
  for (const Range run : straightRuns(kernel.code)) {
    std::map<std::uint32_t, Ticks> readyAt;  // by register
    Ticks longest = 0;
    for (std::uint32_t index = run.begin; index < run.end; ++index) {
      Instruction& instruction = kernel.code[index];
      const NominalCost cost = kNominalCosts[static_cast<int>(instruction.unit)];
      Ticks start = instruction.flow == Flow::Next ? readyAt[instruction.guard.offset] : longest;
      for (const Operand source : sourcesOf(instruction)) {
        start = std::max(start, readyAt[source.offset]);
      }
      const bool isStore = instruction.touchesMemory && instruction.resultCount == 0;
      const Ticks finish = start + kTicksPerCycle * (isStore ? 1 : cost.latencyCycles);
      for (const Operand result : resultsOf(instruction)) {
        readyAt[result.offset] = finish;
      }
      instruction.waitTicks = static_cast<std::uint32_t>(std::max(finish, longest) - longest);
      instruction.issueTicks = cost.issueTicks;
      longest = std::max(finish, longest);
    }
  }
}

}  // namespace warpbook::simulator
