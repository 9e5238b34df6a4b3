// Builds something only to hear what the compiler says of it.
#pragma once

#include "background/task.hpp"
#include "base/layout.hpp"

namespace warpbook::background {

// The compiler's output if it failed. Empty if it did not, or could not run.
std::string compilerErrorsOf(const Layout& layout, const session::ProofOrder& order,
                             const IsAbandoned& abandoned);

}  // namespace warpbook::background
