// Compiles lessons for the device that will run them, and keeps the results by content.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "process/sandbox.hpp"
#include "report/report.hpp"
#include "toolchain/toolchain.hpp"

namespace warpbook::toolchain {

// The source has a mistake, or the compiler could not finish.
struct CompileError {
  std::string output;
};

struct BuildOptions {
  std::function<bool()> abandoned;
  bool lowPriority = false;
  const process::Sandbox* sandbox = nullptr;  // for the tools, if the source is not trusted
};

// For the host compiler, so that each call's return address leads back to its own line.
std::vector<std::string> lineKeepingFlags();

// Runs one tool of a build, and returns what it printed. Throws CompileError, Problem, Abandoned.
std::string runCompiler(const std::vector<std::string>& arguments, const Path& folder,
                        const BuildOptions& options);

// Text that differs whenever the same command could make something else of the same files.
std::string describeTools(const Toolchain& toolchain);

struct Program {
  // Holds the executable, ptx/ and links to lessons/ and kernels/. The program runs in it.
  Path folder;
  std::string revision;  // changes with the sources

  [[nodiscard]] Path executable() const { return folder / "program"; }
  bool operator==(const Program&) const = default;
};

// Where in its folder a program finds the PTX of a kernel file: "ptx/NAME.ptx".
std::string ptxFileOf(const std::string& kernelFile);

// One kernel file as the compiler sees it, and as the card does.
struct Listing {
  std::string ptx;
  std::string sass;
};

// Safe to use from several threads and processes at once.
class Builder {
 public:
  Builder(Layout layout, Toolchain toolchain, Path cache);

  // All throw CompileError, Problem and Abandoned. Edits take the place of the root's files.
  [[nodiscard]] Program program(const report::Recipe& recipe, const report::Device& device,
                                const BuildOptions& options = {},
                                const report::Edits& edits = {}) const;
  [[nodiscard]] Listing listing(const Path& root, const std::string& kernelFile,
                                const report::Device& device, const BuildOptions& options = {},
                                const report::Edits& edits = {}) const;

  // The PTX that nvcc -G makes of each file that gives the program kernels.
  [[nodiscard]] std::vector<std::string> debugPtx(const report::Recipe& recipe,
                                                  const report::Device& device,
                                                  const BuildOptions& options = {},
                                                  const report::Edits& edits = {}) const;

  // Machine code as text. If the PTX has line information, each run of instructions follows a
  // mark of the form //## File "NAME", line 12.
  [[nodiscard]] std::string sass(const std::string& ptx, const report::Device& device,
                                 const BuildOptions& options = {}) const;

  [[nodiscard]] const Toolchain& toolchain() const { return toolchain_; }

 private:
  using Arguments = std::vector<std::string>;
  struct Step {
    Arguments arguments;
    std::string outputTo;  // a file for what the tool prints, if that is its product
    bool links = false;
  };

  [[nodiscard]] Arguments nvcc(const Arguments& arguments) const;
  [[nodiscard]] Step ptxStep(const std::string& kernelFile, const std::string& output,
                             int capability, const char* debugging = "-lineinfo") const;
  [[nodiscard]] Step objectStep(const std::string& source, const std::string& object,
                                const report::Device& device) const;
  [[nodiscard]] Path objectApart(const Path& root, const std::string& source,
                                 const BuildOptions& options, const report::Edits& edits) const;
  [[nodiscard]] Program build(const Path& root, const report::Edits& edits,
                              const std::vector<Step>& steps, const BuildOptions& options) const;
  [[nodiscard]] Path tool(const std::string& name) const;

  Layout layout_;
  Toolchain toolchain_;
  Path cache_;
};

// A builder with the toolkit that was found and the user's cache. Throws Problem.
Builder usualBuilder(const Layout& layout);

}  // namespace warpbook::toolchain
