// The system calls that a compiler or a CUDA program needs. Any other one fails.
#pragma once

namespace warpbook::process {

// Both return false if the system refuses.

// For a process that can see others. It may then signal only itself.
bool limitSystemCalls();

// For bubblewrap, whose process sees no others. Writes the filter to the descriptor.
bool writeSystemCallFilter(int descriptor);

}  // namespace warpbook::process
