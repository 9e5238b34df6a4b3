// The instruction set. Each file of this folder holds one family: the rules that decode its
// opcodes, and the handlers that run them across a warp.
#pragma once

#include "simulator/machine/warp.hpp"
#include "simulator/ptx/decoder.hpp"

namespace warpbook::simulator {

const InstructionSet& instructionSet();

InstructionSet atomicRules();
InstructionSet bitRules();
InstructionSet collectiveRules();
InstructionSet compareRules();
InstructionSet controlRules();
InstructionSet convertRules();
InstructionSet floatRules();
InstructionSet halfRules();
InstructionSet integerRules();
InstructionSet matrixRules();
InstructionSet memoryBarrierRules();
InstructionSet memoryRules();
InstructionSet moveRules();
InstructionSet pairRules();
InstructionSet textureRules();
InstructionSet videoRules();

}  // namespace warpbook::simulator
