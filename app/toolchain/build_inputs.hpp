// Finds out from the compiler and the linker what they read, and where else they looked.
#pragma once

#include "toolchain/build_record.hpp"
#include "toolchain/builder.hpp"

namespace warpbook::toolchain {

// The variables that change what the tools make. Relative folders in them are made absolute, since
// the tools run in the cache.
process::Environment compilerVariables();

// Adds the tools themselves and the files that the folder's *.d list, and removes those lists.
// `hostFlags` decide where headers are sought. Throws as runCompiler does.
void addCompiledFiles(const Toolchain& toolchain, const std::vector<std::string>& hostFlags,
                      const Path& folder, const BuildOptions& options, BuildInputs& inputs);

// As runCompiler, and adds the libraries.
std::string runLinker(const std::vector<std::string>& arguments, const Path& folder,
                      const BuildOptions& options, BuildInputs& inputs);

}  // namespace warpbook::toolchain
