#include "toolchain/tool_sandbox.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "base/scratch_folder.hpp"

namespace warpbook::toolchain {
namespace {

constexpr std::chrono::seconds kProbeLimit{60};

// Never a whole prefix: its share/ may hold Warpbook's lessons, with their solutions.
constexpr const char* kToolFolders[] = {"bin",     "lib",  "lib64",   "libexec",
                                        "include", "nvvm", "targets", "x86_64-conda-linux-gnu"};

std::vector<Path> toolsFiles(const Layout& layout, const Toolchain& toolchain) {
  std::vector<Path> paths = {"/etc/ld.so.cache", "/etc/alternatives", "/sys/devices/system/cpu"};
  const auto add = [&](const Path& path) {
    std::error_code ignored;
    if (exists(path, ignored) && std::ranges::count(paths, path) == 0) paths.push_back(path);
  };
  for (const Path& prefix : {Path("/"), Path("/usr"), toolchain.nvcc.parent_path().parent_path(),
                             toolchain.hostCompiler.parent_path().parent_path()}) {
    for (const char* folder : kToolFolders) {
      add(prefix / folder);
    }
  }
  for (const Path& path : {layout.libraries(), layout.assets() / "headers"}) {
    add(path);
  }
  return paths;
}

// The bubblewrap that works, or nothing for Landlock. Containers, and some distributions, forbid
// the namespaces that bubblewrap needs. Their own copy of it may be exempt.
Path chooseBubblewrap(process::Sandbox sandbox, const Toolchain& toolchain) {
  std::vector<Path> choices;
  for (const std::optional<Path>& found :
       {toolchain.tool("bwrap"), process::findProgram("bwrap")}) {
    if (found) choices.push_back(*found);
  }
  choices.emplace_back();
  const ScratchFolder folder;
  std::string complaints;
  for (const Path& choice : choices) {
    sandbox.bubblewrap = choice;
    const process::Completed probe = process::runTool(
        confined({{toolchain.nvcc, "--version"}, folder.path()}, sandbox), kProbeLimit);
    if (probe.status.succeeded()) return choice;
    complaints += probe.output;
  }
  throw Problem("sandbox.none", {join(split(complaints, '\n'), "; ")});
}

}  // namespace

process::Sandbox sandboxFor(const Layout& layout, const Toolchain& toolchain) {
  process::Sandbox sandbox{.entry = layout.libraries() / "warpbook_sandbox",
                           .readable = toolsFiles(layout, toolchain)};
  static const Path kBubblewrap = chooseBubblewrap(sandbox, toolchain);
  sandbox.bubblewrap = kBubblewrap;
  return sandbox;
}

}  // namespace warpbook::toolchain
