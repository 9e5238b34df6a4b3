#include "simulator/instructions/instructions.hpp"

namespace warpbook::simulator {
namespace {

// Opcodes such as add belong to several families. The first whose mark is in the spelling decodes.
void decodeArithmetic(Decoder& decoder) {
  static const std::pair<std::string_view, InstructionSet> families[] = {
      {"f16", halfRules()}, {"16x2", pairRules()}, {".f", floatRules()}, {"", integerRules()}};
  const std::string spelling = decoder.spelling();
  for (const auto& [mark, rules] : families) {
    if (spelling.find(mark) == spelling.npos) continue;
    const auto rule = rules.find(decoder.opcode());
    if (rule == rules.end()) decoder.refuse();
    return rule->second(decoder);
  }
}

InstructionSet gatherRules() {
  InstructionSet rules = integerRules();
  rules.merge(floatRules());
  for (auto& [opcode, rule] : rules) {
    rule = decodeArithmetic;
  }
  for (const auto family :
       {atomicRules, bitRules, collectiveRules, compareRules, controlRules, convertRules,
        matrixRules, memoryBarrierRules, memoryRules, moveRules, textureRules, videoRules}) {
    rules.merge(family());
  }
  return rules;
}

}  // namespace

const InstructionSet& instructionSet() {
  static const InstructionSet rules = gatherRules();
  return rules;
}

}  // namespace warpbook::simulator
