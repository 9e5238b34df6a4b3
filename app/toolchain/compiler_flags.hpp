// The flags that people give nvcc, sorted by which tool needs them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace warpbook::toolchain {

struct CompilerFlags {
  std::string standard = "c++17";  // nvcc's own default
  bool relocatable = false;
  bool allCuda = false;  // -x cu
  std::vector<std::string> includeFolders;
  std::vector<std::string> libraryFolders;
  std::vector<std::string> libraries;
  std::vector<std::string> host;  // any text at all, so it must never reach a shell
  std::vector<std::string> nvcc;  // only characters that mean nothing to a shell
};

// Throws Problem.
CompilerFlags readCompilerFlags(const std::vector<std::string>& words);

// The host compiler runs in the cache, so a relative path in its flags must start at `folder`.
std::vector<std::string> withAbsolutePaths(std::vector<std::string> hostFlags, const Path& folder);

// How many words this one begins, if it is a flag that readCompilerFlags knows: 1 or 2. Else 0.
int wordsInFlag(std::string_view word, std::string_view next);

}  // namespace warpbook::toolchain
