// The fields of what KernelCompiler and its process say to each other.
#pragma once

#include <cstddef>

namespace warpbook::toolchain {

// The option that puts ptxas's count of registers in the log.
inline constexpr const char* kAskForFigures = "--ptxas-options=--verbose";

// Of a question.
inline constexpr std::size_t kOptions = 0;    // one a line
inline constexpr std::size_t kInstances = 1;  // of kernel templates, likewise
inline constexpr std::size_t kFiles =
    2;  // on: a name and a text for each, the one to compile first

// Of an answer.
inline constexpr std::size_t kFailure = 0;  // empty unless something but the source is at fault
inline constexpr std::size_t kLog = 1;
inline constexpr std::size_t kPtx = 2;  // empty if the source has a mistake
inline constexpr std::size_t kCubin = 3;
inline constexpr std::size_t kAnswerFields = 4;

}  // namespace warpbook::toolchain
