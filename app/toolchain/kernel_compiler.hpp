// Compiles one kernel file at a time with NVRTC, in a process that stays warm, and keeps the
// results by content.
#pragma once

#include <memory>

#include "base/slot_cache.hpp"
#include "sources/course_files.hpp"
#include "toolchain/builder.hpp"

namespace warpbook::toolchain {

inline constexpr Milliseconds kKernelCompileLimit{30'000};
inline constexpr std::size_t kMostKernelBytes = std::size_t{1} << 20;  // with its own headers

enum class Output {
  MachineCode,  // and its PTX. For the simulator too, since only making it shows some mistakes
  Ptx,          // for a program that has it assembled itself
  DebugPtx,     // made with -G
};

struct KernelOrder {
  std::string file;
  std::vector<std::string> instances;  // of its kernel templates, such as "scale<8>"
  int capability = 0;
  Output output = Output::MachineCode;
  bool sealed = false;  // no macro tells the file whether it is being made into debug PTX
};

// Files are named in it by their paths in the course.
struct CompiledKernels {
  std::string ptx;
  std::string cubin;
  std::string assemblerLog;
  std::string warnings;
};

// Its process ends with the thread that made it start.
class KernelCompiler {
 public:
  KernelCompiler(Layout layout, Toolchain toolchain, Path cache,
                 Milliseconds timeLimit = kKernelCompileLimit);

  // Starts the process, which gets its slow first compilation over in the background.
  void warm(int capability);

  // Throws CompileError, Problem and Abandoned.
  CompiledKernels compile(sources::CourseFiles& files, const KernelOrder& order,
                          const BuildOptions& options = {});

 private:
  // Questions and answers are the CBOR of compiler_messages.hpp.
  [[nodiscard]] std::string questionFor(sources::CourseFiles& files,
                                        const KernelOrder& order) const;
  void start();
  std::string ask(const std::string& question, const BuildOptions& options);
  std::string await(const BuildOptions& options);

  Layout layout_;
  Toolchain toolchain_;
  SlotCache cache_;
  Milliseconds timeLimit_;
  std::unique_ptr<process::Process> process_;
  bool warming_ = false;  // an answer is to come that nobody wants
};

// By which means the compiler is kept from every file but the toolkit's headers. Throws Problem if
// the system offers none; kernels are then compiled all the same.
std::string compilerConfinement(const Layout& layout, const Toolchain& toolchain);

// Whether NVRTC refused only what nvcc has and it lacks: host code, or a header of the host's.
bool needsNvcc(const CompileError& error);

}  // namespace warpbook::toolchain
