// Cures for the compile errors that beginners meet most, in the words of nvcc, NVRTC and GCC.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "report/phrase.hpp"

namespace warpbook::diagnosis {

// The lines are the compiler's, from one that states an error. Those after it quote the code.
// A kernel file has device code only.
std::optional<report::Phrase> cureForCompileError(std::span<const std::string> lines,
                                                  bool inKernelFile);

}  // namespace warpbook::diagnosis
