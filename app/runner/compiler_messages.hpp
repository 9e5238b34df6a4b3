// The fields of what KernelCompiler and its process say to each other.
#pragma once

#include <cstddef>

namespace warpbook::runner {

// The option that puts ptxas's count of registers in the log.
inline constexpr const char* kAskForFigures = "--ptxas-options=--verbose";

enum QuestionField : std::size_t {
  kOptions,    // one a line
  kInstances,  // of kernel templates, likewise
  kFiles,      // and the rest: a name and a text for each, the one to compile first
};

enum AnswerField : std::size_t {
  kFailure,  // empty unless something other than the source is at fault
  kLog,
  kPtx,  // empty if the source has a mistake
  kCubin,
  kAnswerFields,
};

}  // namespace warpbook::runner
