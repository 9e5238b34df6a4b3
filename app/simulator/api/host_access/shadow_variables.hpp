// nvcc gives the host a shadow variable in place of each __device__ or __constant__ one, and no
// kernel ever sees it. Under the checks it is protected, if it has pages of its own.
#pragma once

#include <cstdint>

namespace warpbook::simulator {

// A const one is not: it holds its true value, and the host may read it.
bool isProtectedShadowVariable(std::uint64_t address);
void protectShadowVariable(std::uint64_t address, std::uint64_t bytes);

// Reports the host's access and lets it go on, if the address is in a protected shadow variable.
// `instruction` is the one that faulted, or 0.
bool reportShadowVariableAccess(std::uint64_t address, bool writes, std::uint64_t instruction);

}  // namespace warpbook::simulator
