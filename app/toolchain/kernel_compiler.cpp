#include "toolchain/kernel_compiler.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "lexer/includes.hpp"
#include "process/activity.hpp"
#include "toolchain/build_record.hpp"
#include "toolchain/compiler_messages.hpp"

namespace warpbook::toolchain {
namespace {

// Giving up costs the warm process, so a compilation of the usual length is seen through.
constexpr Milliseconds kGrace{400};

constexpr const char* kCompilerCrashed = "error: the compiler crashed, or ran out of memory";

constexpr const char* kPrelude = "warpbook/standard.h";

// The prelude or NVRTC itself has what device code may use of these.
constexpr const char* kEmptyHeaders[] = {
    "assert.h", "cassert",  "cfloat",   "climits",        "cmath",
    "cstddef",  "cstdint",  "cstdio",   "cstdlib",        "cstring",
    "ctime",    "cuda.h",   "float.h",  "cuda_runtime.h", "cuda_runtime_api.h",
    "limits.h", "math.h",   "stddef.h", "stdint.h",       "device_launch_parameters.h",
    "stdio.h",  "stdlib.h", "string.h", "time.h"};

std::string nvrtcLibrary() { return "libnvrtc.so." + std::to_string(cudaMajorVersion()); }

bool usesToolkitTypes(std::string_view text) {
  for (const lexer::Include& header : lexer::includesIn(text)) {
    for (const char* start :
         {"cooperative_groups", "cuda/", "cub/", "thrust/", "cuda_pipeline", "cuda_awbarrier"}) {
      if (header.name.starts_with(start)) return true;
    }
  }
  return false;
}

// NVRTC puts its working folder, which is the root, before each file's name.
std::string withCourseNames(std::string ptx, const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    const std::string absolute = " \"/" + file + '"';
    const std::string relative = " \"" + file + '"';
    ptx = replaced(ptx, absolute, relative);
  }
  return ptx;
}

// ptxas's figures come in the same log as the compiler's complaints.
void sortLog(const std::string& log, CompiledKernels& compiled) {
  for (const std::string& line : split(log, '\n')) {
    const bool figures =
        line.starts_with("ptxas info") || line.find(" bytes stack frame, ") != line.npos;
    if (figures) {
      compiled.assemblerLog += line + "\n";
    } else if (!line.starts_with("Remark: ") && !(line.empty() && compiled.warnings.empty())) {
      compiled.warnings += line + "\n";
    }
  }
}

}  // namespace

KernelCompiler::KernelCompiler(Layout layout, Toolchain toolchain, Path cache,
                               Milliseconds timeLimit)
    : layout_(std::move(layout)),
      toolchain_(std::move(toolchain)),
      cache_(std::move(cache)),
      timeLimit_(timeLimit) {}

void KernelCompiler::warm(int capability) {
  if (process_) return;
  const std::string file = "kernels/warm.cu";
  sources::CourseFiles files({},
                             {{file, "__global__ void warm(float* x) { x[threadIdx.x] += 1; }"}});
  const std::string question = questionFor(files, {file, {}, capability});
  start();
  process_->writeToChannel(withSize(question));
  warming_ = true;
}

CompiledKernels KernelCompiler::compile(sources::CourseFiles& files, const KernelOrder& order,
                                        const BuildOptions& options) {
  const std::string question = questionFor(files, order);
  const std::string key =
      toolchain_.version + stampOf(toolchain_.libraries / nvrtcLibrary()) + question;
  std::optional<CompilerAnswer> answer = fromCbor<CompilerAnswer>(cache_.find(key).value_or(""));
  if (!answer) {
    const std::string bytes = ask(question, options);
    answer = fromCbor<CompilerAnswer>(bytes);
    if (!answer) throw CompileError{kCompilerCrashed};
    if (!answer->failure.empty())
      throw Problem("kernel.no_nvrtc", {toolchain_.libraries, answer->failure + " " + answer->log});
    cache_.store(key, bytes);
  }
  CompiledKernels compiled{withCourseNames(answer->ptx, files.reachedFrom({order.file})),
                           answer->cubin};
  sortLog(answer->log, compiled);
  if (compiled.ptx.empty()) throw CompileError{compiled.warnings};
  return compiled;
}

std::string KernelCompiler::questionFor(sources::CourseFiles& files,
                                        const KernelOrder& order) const {
  const std::string capability = std::to_string(order.capability);
  // NVRTC's own cache would start the driver.
  std::vector<std::string> options = {
      "--std=c++20", "--no-cache", std::string("--pre-include=") + kPrelude,
      "-I" + toolchain_.headers.string(), "-I" + (toolchain_.headers / "cccl").string()};
  options.emplace_back(order.output == Output::DebugPtx ? "-G" : "-lineinfo");
  if (order.sealed) options.emplace_back("-DWARPBOOK_SEALED");
  if (order.output == Output::MachineCode) {
    append(options, {"-arch=sm_" + capability, kAskForFigures});
  } else {
    options.push_back("-arch=compute_" + capability);
  }

  if (files.find(order.file) == nullptr) throw Problem("kernel.no_file", {order.file});
  std::vector<CompilerFile> texts;
  std::size_t bytes = 0;
  bool toolkitTypes = false;
  for (const std::string& file : files.reachedFrom({order.file})) {
    texts.push_back({file, files.withFullIncludes(file)});
    bytes += texts.back().text.size();
    toolkitTypes = toolkitTypes || usesToolkitTypes(texts.back().text);
    if (texts.back().text.find('\0') != std::string::npos)
      throw CompileError{file + ": error: this is not text: it has a null byte"};
  }
  if (bytes > kMostKernelBytes) {
    throw CompileError{order.file + ": error: a kernel file and its headers may have at most " +
                       byteSize(kMostKernelBytes)};
  }
  if (toolkitTypes) options.emplace_back("-DWARPBOOK_TOOLKIT_TYPES");
  texts.push_back({kPrelude, readText(layout_.assets() / "headers/nvrtc/standard.h")});
  for (const char* header : kEmptyHeaders) {
    texts.push_back({header, ""});
  }
  return toCbor(CompilerQuestion{options, order.instances, std::move(texts)});
}

void KernelCompiler::start() {
  process_ = std::make_unique<process::Process>(process::Command{
      .arguments = {layout_.libraries() / "warpbook_compiler", toolchain_.headers, nvrtcLibrary()},
      .folder = "/",
      .environment = {{"LD_LIBRARY_PATH", toolchain_.libraries},
                      {"LD_PRELOAD", ""},
                      {"LC_ALL", "C"}},
      .withChannel = true});
  warming_ = false;
}

std::string KernelCompiler::ask(const std::string& question, const BuildOptions& options) {
  if (!process_ || process_->exitStatus()) start();
  try {
    if (std::exchange(warming_, false)) await(options);
    process_->writeToChannel(withSize(question));
    return await(options);
  } catch (...) {
    process_.reset();
    throw;
  }
}

std::string KernelCompiler::await(const BuildOptions& options) {
  process::RunClock clock;
  std::string bytes;
  std::string output;
  while (true) {
    const std::optional<process::ExitStatus> status = process_->exitStatus();
    const process::Process::Data data = process_->read(status ? Milliseconds(0) : process::kTick);
    bytes += data.channel;
    if (output.size() < kMostKernelBytes) output += data.output;
    if (const auto answer = wholeMessageIn(bytes)) return std::string(*answer);
    if (status && data.channel.empty() && data.output.empty())
      throw CompileError{output + kCompilerCrashed};
    if (bytes.size() > kLargestFile)
      throw CompileError{"error: the compiled code is larger than " + byteSize(kLargestFile)};
    const Milliseconds elapsed = clock.tick();
    if (elapsed > timeLimit_) {
      throw CompileError{"error: the compiler had not finished after " +
                         duration(1000.0 * static_cast<double>(timeLimit_.count()))};
    }
    if (elapsed > kGrace && options.abandoned && options.abandoned()) throw process::Abandoned{};
  }
}

std::string compilerConfinement(const Layout& layout, const Toolchain& toolchain) {
  const process::Completed completed = process::runTool(
      {{layout.libraries() / "warpbook_compiler", toolchain.headers}}, kKernelCompileLimit);
  if (!completed.status.succeeded()) throw Problem("kernel.unconfined");
  return completed.output;
}

bool needsNvcc(const CompileError& error) {
  return std::ranges::any_of(
      std::initializer_list<const char*>{"open source file", "JIT mode",
                                         "namespace \"std\" has no"},
      [&](const char* words) { return error.output.find(words) != std::string::npos; });
}

}  // namespace warpbook::toolchain
