#include "toolchain/program_builder.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <iomanip>
#include <sstream>

#include "base/cores.hpp"
#include "sources/old_calls.hpp"
#include "text/source_text.hpp"
#include "toolchain/build_inputs.hpp"
#include "toolchain/cache_entry.hpp"
#include "toolchain/libraries.hpp"

namespace warpbook::toolchain {
namespace {

using Arguments = std::vector<std::string>;

constexpr const char* kHostFlagsFile = "host-flags.txt";
constexpr const char* kWarningsFile = "warnings.txt";
constexpr const char* kUnoptimised = "unoptimised";

// The commands of one build, and the files that they need beside the sources.
class Plan {
 public:
  explicit Plan(const ProgramBuild& build) : build_(build) {
    links["headers"] = build.layout.assets() / "headers";
    for (const Path& folder : build.tree.originalFolders()) {
      links["original" + std::to_string(links.size())] = folder;
    }
    for (std::size_t source = 0; source < build.job.files.size(); ++source) {
      addSource(source);
    }
    addLinking();
  }

  [[nodiscard]] Arguments usersHostFlags() const {
    return withAbsolutePaths(build_.flags.host, absolute(Path(build_.job.folder) / "."));
  }

  // The host compiler reads these from a file, which keeps their text away from nvcc's shell.
  [[nodiscard]] std::string hostFlags() const {
    Arguments flags = lineKeepingFlags();
    append(flags, usersHostFlags());
    // The checks of host code read the variables' sizes, and protect the pages of some.
    if (simulated()) append(flags, {"-g2", "-gdwarf-4", "-fno-var-tracking", "-fdata-sections"});
    for (const std::string& folder : build_.tree.includeFolders()) {
      flags.push_back("-I" + folder);
    }
    // The cache knows a header of these folders by the relative path through its link.
    flags.emplace_back("-fno-canonical-system-headers");
    for (const auto& [name, target] : links) {
      flags.push_back("-idirafter" + name);
    }
    // So that __FILE__ is what the user typed. The flag cannot take a name with "=".
    for (const auto& [copy, spelling] : build_.tree.spellings()) {
      flags.push_back("-fmacro-prefix-map=" + copy + "=" + replaced(spelling, "=", "_"));
    }
    std::string text;
    for (const std::string& flag : flags) {
      text += (std::ostringstream() << std::quoted(flag) << '\n').str();
    }
    return text;
  }

  [[nodiscard]] std::string description() const {
    Arguments parts = {describeTools(build_.toolchain), hostFlags(), build_.tree.description(),
                       readText(links.at("headers") / "old_calls.h")};
    for (const auto* steps : {&compiling, &linking}) {
      for (const Arguments& step : *steps) {
        append(parts, step);
      }
    }
    return join(parts, "\n");
  }

  std::map<std::string, Path> links;
  std::vector<Arguments> compiling;    // in any order
  std::vector<Arguments> unoptimised;  // likewise
  std::vector<Arguments> linking;
  Arguments objects;

 private:
  [[nodiscard]] bool simulated() const {
    return build_.device.kind == report::DeviceKind::Simulator;
  }

  [[nodiscard]] Arguments nvcc() const {
    return {build_.toolchain.nvcc, "-ccbin", build_.toolchain.hostCompiler,
            "-Wno-deprecated-gpu-targets"};
  }

  // With machine code even for the simulator, since only making it shows some mistakes.
  [[nodiscard]] Arguments codeFlags() const {
    return build_.toolchain.codeFlagsFor(
        {.kind = report::DeviceKind::Gpu, .capability = build_.device.capability});
  }

  // The flag that allows one makes any file half as slow again to compile.
  [[nodiscard]] bool hasDeviceLambda(std::size_t source) const {
    return std::ranges::any_of(
        std::initializer_list<const char*>{"] __device__", "]__device__", "] __host__",
                                           "]__host__"},
        [&](const char* start) { return build_.tree.mentions(source, start); });
  }

  void addSource(std::size_t source) {
    const Toolchain& toolchain = build_.toolchain;
    const std::string file = build_.tree.copyOf(source);
    const std::string number = std::to_string(source);
    const std::string standard = "-std=" + build_.flags.standard;
    const bool cuda = build_.flags.allCuda || endingOf(file) == ".cu";
    Arguments command;
    if (cuda) {
      // A file with no external name would get a new random one in each compilation, and its
      // kernels in anonymous namespaces would then not match their debug PTX.
      command = nvcc();
      append(command, {"-x", "cu", standard, "-frandom-seed=1" + number, "-Xcompiler",
                       std::string("@") + kHostFlagsFile});
      if (build_.flags.relocatable) command.emplace_back("-rdc=true");
      if (hasDeviceLambda(source)) command.emplace_back("--extended-lambda");
      append(command, build_.flags.nvcc);
    } else {
      command = {toolchain.hostCompiler,
                 std::string("@") + kHostFlagsFile,
                 "-isystem",
                 toolchain.headers,
                 "-isystem",
                 toolchain.headers / "cccl"};
      append(command,
             file.ends_with(".c") ? Arguments{"-x", "c"} : Arguments{"-x", "c++", standard});
    }
    const Arguments macros = sources::oldCallMacros(build_.tree, source);
    for (const std::string& macro : macros) {
      command.push_back("-D" + macro);
    }
    if (!macros.empty()) append(command, {"-include", "headers/old_calls.h"});
    command.push_back(file);

    if (cuda) {
      unoptimised.push_back(command);
      append(unoptimised.back(),
             {"-G", "-ptx", "-arch=compute_" + std::to_string(toolchain.targetFor(build_.device)),
              "-o", Path(kUnoptimised) / (std::to_string(unoptimised.size() - 1) + ".ptx"), "-MD",
              "-MF", number + ".ptx.d"});
      append(command, codeFlags());
    }
    objects.push_back(number + ".o");
    append(command, {"-c", "-o", objects.back(), "-MD", "-MF", number + ".d"});
    compiling.push_back(command);
  }

  [[nodiscard]] Arguments libraries() const {
    Arguments names = build_.flags.libraries;
    // The runtime must be the shared one, or the simulator could not stand in for it.
    std::erase_if(names, [](const std::string& name) {
      return name == "cudart_static" || name == "cudadevrt";
    });
    for (const Library& library : kLibraries) {
      const std::string stem(library.stem);
      // Left out where it cannot run, so that the linker names any call of it.
      if (simulated() || !isInstalled(stem + ".so")) {
        if (simulated() || build_.flags.libraryFolders.empty())
          std::erase_if(names, [&](const std::string& name) { return name.starts_with(stem); });
      } else {
        names.push_back(stem);
      }
    }
    append(names, {"cudart", "cuda", "nvrtc", "pthread", "dl"});
    if (build_.flags.relocatable) names.insert(names.begin(), "cudadevrt");
    return names;
  }

  [[nodiscard]] bool usesSimulatedLibrary() const {
    for (std::size_t source = 0; source < build_.job.files.size(); ++source) {
      const auto isUsed = [&](const Library& library) {
        return library.isSimulated && build_.tree.mentions(source, library.stem);
      };
      if (std::ranges::any_of(kLibraries, isUsed)) return true;
    }
    return false;
  }

  [[nodiscard]] bool isInstalled(const std::string& library) const {
    return exists(build_.toolchain.libraries / ("lib" + library));
  }

  void addLinking() {
    const Toolchain& toolchain = build_.toolchain;
    if (build_.flags.relocatable && !unoptimised.empty()) {
      Arguments command = nvcc();
      append(command, codeFlags());
      append(command, objects);
      objects.emplace_back("linked.o");
      append(command, {"-dlink", "-o", objects.back()});
      linking.push_back(command);
    }
    Arguments command = {toolchain.hostCompiler, std::string("@") + kHostFlagsFile, "-o",
                         "program"};
    append(command, objects);
    append(command, {"-L" + toolchain.libraries.string(),
                     "-L" + (toolchain.libraries / "stubs").string(), "-Wl,--as-needed"});
    if (simulated()) command.emplace_back("-Wl,-T,headers/own_pages.ld");
    for (const std::string& name : build_.flags.libraryFolders) {
      const Path folder = absolute(Path(build_.job.folder) / name);
      command.push_back("-L" + folder.string());
      if (folder.filename() != "stubs") append(command, {"-Xlinker", "-rpath=" + folder.string()});
    }
    // It has the driver's name, and takes its place. Other builds need not depend on it.
    if (simulated() && usesSimulatedLibrary()) {
      const Path folder = build_.layout.libraries();
      append(command,
             {folder / "libwarpbook_cuda.so", "-Xlinker", "-rpath-link=" + folder.string()});
    }
    for (const std::string& name : libraries()) {
      command.push_back("-l" + name);
    }
    linking.push_back(command);
  }

  const ProgramBuild& build_;
};

// Returns what each printed. Of those that fail, the first in the list is the one that is heard.
Arguments runSideBySide(const std::vector<Arguments>& steps, const Path& folder,
                        const BuildOptions& options) {
  std::atomic<bool> unwanted = false;
  const BuildOptions shared{[&] { return unwanted.load(); }, options.lowPriority, options.sandbox};
  const std::size_t most = std::clamp(usableCores(), 2U, 8U);
  std::deque<std::future<std::string>> running;
  Arguments outputs;
  try {
    while (outputs.size() < steps.size()) {
      while (running.size() < most && outputs.size() + running.size() < steps.size()) {
        const Arguments& step = steps[outputs.size() + running.size()];
        running.push_back(
            std::async(std::launch::async, [&] { return runCompiler(step, folder, shared); }));
      }
      if (options.abandoned && options.abandoned()) throw process::Abandoned{};
      if (running.front().wait_for(Milliseconds(20)) != std::future_status::ready) continue;
      outputs.push_back(running.front().get());
      running.pop_front();
    }
  } catch (...) {
    unwanted = true;
    throw;
  }
  return outputs;
}

// No list of dependencies has a file such as that of @FILE or -specs=FILE.
void addFilesOfFlags(const Arguments& flags, BuildInputs& inputs) {
  for (const std::string& flag : flags) {
    const Path file = flag.substr(std::min(flag.find('/'), flag.size()));
    std::error_code error;
    if (!flag.starts_with("-D") && is_regular_file(file, error)) inputs.files.insert(file);
  }
}

// The last step is the host's linker. Returns what the steps printed.
std::string linkProgram(const Plan& plan, const Path& folder, const BuildOptions& options,
                        BuildInputs& inputs) {
  std::string output;
  for (const Arguments& step : plan.linking) {
    output += &step == &plan.linking.back() ? runLinker(step, folder, options, inputs)
                                            : runCompiler(step, folder, options);
  }
  // In a sandbox, the linker cannot change a file's mode.
  permissions(folder / "program", std::filesystem::perms::owner_exec,
              std::filesystem::perm_options::add);
  for (const std::string& object : plan.objects) {
    remove(folder / object);
  }
  return output;
}

}  // namespace

BuiltProgram buildProgram(const ProgramBuild& build, const Path& cache,
                          const BuildOptions& options) {
  const Plan plan(build);
  const CacheEntry entry(cache, plan.description(), options.abandoned);
  const Path& folder = entry.folder();
  std::optional<std::string> revision = entry.revision();
  const bool fromCache = revision.has_value();

  std::vector<Arguments> steps;
  if (!fromCache) {
    entry.clear(plan.links);
    pruneCache(cache, kMostCachedPrograms);
    build.tree.write(folder);
    writeAtomically(folder / kHostFlagsFile, plan.hostFlags());
    steps = plan.compiling;
  }
  const bool needsUnoptimised = build.job.check && !entry.revision(kUnoptimised);
  if (needsUnoptimised) {
    remove_all(folder / kUnoptimised);
    createFolder(folder / kUnoptimised);
    steps.insert(steps.end(), plan.unoptimised.begin(), plan.unoptimised.end());
  }
  const auto started = std::filesystem::file_time_type::clock::now();
  try {
    Arguments outputs = runSideBySide(steps, folder, options);
    BuildInputs inputs;
    if (!fromCache || needsUnoptimised) {
      addCompiledFiles(build.toolchain, {std::string("@") + kHostFlagsFile}, folder, options,
                       inputs);
      addFilesOfFlags(plan.usersHostFlags(), inputs);
    }
    if (needsUnoptimised) entry.markComplete(inputs, started, kUnoptimised);
    if (!fromCache) {
      outputs.resize(plan.compiling.size());
      outputs.push_back(linkProgram(plan, folder, options, inputs));
      writeAtomically(folder / kWarningsFile, build.tree.withOwnNames(join(outputs, ""), folder));
      revision = entry.markComplete(inputs, started);
    }
  } catch (const CompileError& error) {
    throw CompileError{build.tree.withOwnNames(error.output, folder)};
  }
  std::error_code ignored;
  last_write_time(folder, started, ignored);
  return {.program = {folder, revision.value_or("")},
          .unoptimised = build.job.check ? folder / kUnoptimised : Path(),
          .warnings = readText(folder / kWarningsFile),
          .notes = sources::oldCallNotes(build.tree, contentOf(folder / "program")),
          .fromCache = fromCache};
}

}  // namespace warpbook::toolchain
