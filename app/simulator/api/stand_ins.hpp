// nvcc gives the host a variable of its own in place of each __device__ or __constant__ one, and no
// kernel ever sees it. Under the checks it is protected, if it has pages of its own.
#pragma once

#include <cstdint>

namespace warpbook::simulator {

// A const one is not: it holds its true value, and the host may read it.
bool isProtectedStandIn(std::uint64_t address);
void protectStandIn(std::uint64_t address, std::uint64_t bytes);

// Reports the host's access and lets it go on, if the address is in a protected stand-in.
// `instruction` is the one that faulted, or 0.
bool reportStandInAccess(std::uint64_t address, bool writes, std::uint64_t instruction);

}  // namespace warpbook::simulator
