// Why an access went wrong, worked out from the kernel's code and arguments, so that its message
// can give the cure for that cause and no other.
#pragma once

#include "simulator/machine/fault.hpp"

namespace warpbook::simulator {

// A key of the simulator's strings, and what follows the thread and the block in it.
struct Explanation {
  std::string key;
  std::vector<TextOrSite> details;
};

// For an address that is in no device memory.
Explanation explainPointer(const Warp& warp, const Instruction& instruction, std::uint64_t address);

// For an access past the end of a global array: the key, without its verb.
std::string overrunKey(const Warp& warp, const Instruction& instruction, const BadAccess& access);

}  // namespace warpbook::simulator
