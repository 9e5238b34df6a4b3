// What can be told of the size of the program's own arrays, which CUDA is given only pointers to.
#pragma once

#include <cstdint>
#include <optional>

namespace warpbook::simulator {

bool isMapped(std::uint64_t address, std::uint64_t bytes);

// Whether the range reaches beyond the variables of a function that this thread is in.
bool overrunsStackFrame(std::uint64_t address, std::uint64_t bytes);

// The room in the block from malloc or new that starts at this mapped address, if that is less than
// `bytes`. It is what was asked for, rounded up. Nothing where that is not certain.
std::optional<std::uint64_t> smallerHeapBlock(std::uint64_t address, std::uint64_t bytes);

}  // namespace warpbook::simulator
