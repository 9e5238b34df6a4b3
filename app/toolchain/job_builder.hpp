// Gets a job's code ready by the quickest way that is sound: edited kernels go through NVRTC and
// into the program as it is, and any other edit builds the program again.
#pragma once

#include "sources/program_sources.hpp"
#include "toolchain/kernel_compiler.hpp"

namespace warpbook::toolchain {

struct BuiltJob {
  Program program;
  report::Request request;
  std::string warnings;
  std::vector<report::Note> notes;
  bool edited = false;  // some of the code is the reader's
};

class JobBuilder {
 public:
  // With the toolkit that was found and the user's cache. Throws Problem.
  explicit JobBuilder(const Layout& layout);

  // Throws CompileError, Problem, Abandoned and the file system's errors.
  BuiltJob build(const report::Job& job, const report::Device& device, const BuildOptions& options);

  void warm(const report::Device& device);

  [[nodiscard]] const Toolchain& toolchain() const { return builder_.toolchain(); }

 private:
  struct Task {
    const report::Job& job;
    const report::Device& device;
    const BuildOptions& options;
  };

  void addModules(const Task& task, BuiltJob& prepared);
  // Returns the edits that the program was built with.
  report::Edits addProgram(const Task& task, sources::ProgramSources& sources, BuiltJob& prepared);
  bool suitsNvrtc(const Task& task, sources::ProgramSources& sources,
                  sources::ProgramSources& original);
  bool addSwaps(const Task& task, sources::ProgramSources& sources, sources::ProgramSources& built,
                BuiltJob& prepared);
  void addDebugPtx(const Task& task, sources::ProgramSources& sources,
                   const report::Edits& builtWith, BuiltJob& prepared);

  CompiledKernels compile(const Task& task, sources::CourseFiles& files, KernelOrder order);
  const std::vector<report::Entry>& registeredIn(const Program& program);
  // Those of the program's kernels that come from this file.
  std::vector<report::Entry> registeredFrom(const Program& program,
                                            sources::ProgramSources& sources,
                                            const std::string& kernelFile);
  [[nodiscard]] report::Module moduleOf(const Task& task, const std::string& file,
                                        const CompiledKernels& compiled) const;

  Builder builder_;
  KernelCompiler compiler_;
  Path overlays_;
  // The edits of the latest build that needed any, on which later kernels may again be swapped.
  std::pair<report::Recipe, report::Edits> lastBuilt_;
  std::pair<Program, std::vector<report::Entry>> registered_;  // of the latest program asked about
};

}  // namespace warpbook::toolchain
