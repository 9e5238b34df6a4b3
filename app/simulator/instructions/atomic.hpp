// What the checks need to know of an atomic instruction.
#pragma once

#include <optional>

#include "simulator/ptx/kernel.hpp"

namespace warpbook::simulator {

enum class Atomic : std::uint8_t {
  Add,
  Min,
  Max,
  And,
  Or,
  Xor,
  Increment,
  Decrement,
  Exchange,
  CompareAndSwap
};

// Nothing for any other instruction.
std::optional<Atomic> atomicOf(const Instruction& instruction);

// Rounding makes its result depend on the order of the threads.
inline bool addsFloatsAtomically(const Instruction& instruction) {
  return atomicOf(instruction) == Atomic::Add && !isInteger(instruction.type);
}

}  // namespace warpbook::simulator
