// The functions that the driver supplies to device code: printf, assert, malloc and free.
#pragma once

#include "simulator/instructions/instructions.hpp"

namespace warpbook::simulator {

// `passed` is the result, if there is one, and then the arguments. Throws Unsupported for any
// other function that the module does not define.
void decodeBuiltin(Decoder& decoder, const std::string& name,
                   std::span<const ptx::Variable* const> passed);

}  // namespace warpbook::simulator
