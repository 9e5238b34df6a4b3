#include "simulator/ptx/kernel.hpp"

#include "simulator/ptx/fragments.hpp"

namespace warpbook::simulator {

std::span<const Operand> sourcesOf(const Instruction& instruction) {
  if (instruction.product) return instruction.product->sources;
  return std::span(instruction.sources).first(instruction.sourceCount);
}

std::span<const Operand> resultsOf(const Instruction& instruction) {
  if (instruction.product) return instruction.product->results;
  return std::span(instruction.results).first(instruction.resultCount);
}

}  // namespace warpbook::simulator
