// `warpbook serve`: carries out the orders that come on stdin, and answers on stdout.
#pragma once

#include "base/layout.hpp"

namespace warpbook::runner {

// Returns when the other side has gone or fallen silent, so that a scheduler gets its GPU back.
// Throws Problem.
void serve(const Layout& layout);

}  // namespace warpbook::runner
