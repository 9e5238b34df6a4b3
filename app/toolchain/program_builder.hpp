// Compiles a student's program for the device that will run it, and keeps the result by content.
#pragma once

#include "sources/source_tree.hpp"
#include "toolchain/builder.hpp"
#include "toolchain/compiler_flags.hpp"

namespace warpbook::toolchain {

// The cache keeps this many programs, and drops those that were used longest ago.
inline constexpr std::size_t kMostCachedPrograms = 200;

struct BuiltProgram {
  Program program;
  Path unoptimised;  // holds N.ptx for each .cu file; empty unless the job is a check
  std::string warnings;
  std::vector<report::Note> notes;
  bool fromCache = false;
};

// Everything that decides what is built.
struct ProgramBuild {
  const Layout& layout;
  const Toolchain& toolchain;
  const sources::SourceTree& tree;
  const CompilerFlags& flags;
  const report::ProgramJob& job;
  const report::Device& device;
};

// Safe to call from several threads and processes at once. Throws CompileError, Problem and
// Abandoned.
BuiltProgram buildProgram(const ProgramBuild& build, const Path& cache,
                          const BuildOptions& options);

}  // namespace warpbook::toolchain
