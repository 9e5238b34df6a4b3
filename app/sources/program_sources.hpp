// How a lesson's program is made up of its files, and so what an edit to one of them can affect.
#pragma once

#include "sources/course_files.hpp"
#include "sources/outline.hpp"

namespace warpbook::sources {

// All members throw Problem if a file cannot be read.
class ProgramSources {
 public:
  ProgramSources(const report::Recipe& recipe, report::Edits edits);

  CourseFiles& files() { return files_; }

  // The .cu files of kernels/ that the program includes, loads or reads.
  [[nodiscard]] const std::vector<std::string>& kernelFiles() const { return kernelFiles_; }
  // Those, the host's files, and all that they include.
  [[nodiscard]] const std::vector<std::string>& all() const { return all_; }
  [[nodiscard]] bool isCompiledIn(const std::string& file) const;

  // Of the file and its headers.
  std::vector<Declaration> declarationsFrom(const std::string& file);

  // Whether the kernel file or one of its headers is not what it is in `other`.
  bool differs(const std::string& kernelFile, ProgramSources& other);

  // Whether kernels compiled from the kernel file alone do just what they do within the program.
  // They would have device variables of their own, and leave device code in host files behind.
  bool standsAlone(const std::string& kernelFile);

  // Whether the program built from `built` needs nothing but new kernels to do what these say.
  bool needsOnlyKernels(ProgramSources& built);

 private:
  // What is compiled into the program and is no kernel file nor a header of one.
  const Words& hostWords();

  CourseFiles files_;
  std::vector<std::string> compiledIn_;
  std::vector<std::string> kernelFiles_;
  std::vector<std::string> all_;
  std::optional<Words> hostWords_;
};

}  // namespace warpbook::sources
