// The sandbox in which a submission is compiled and run.
#pragma once

#include "process/sandbox.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::toolchain {

// It can read the system's programs, headers and libraries, the toolkit's, and Warpbook's
// libraries. It is bubblewrap's where that works, and else Landlock's. Throws Problem if neither
// does.
process::Sandbox sandboxFor(const Layout& layout, const Toolchain& toolchain);

}  // namespace warpbook::toolchain
