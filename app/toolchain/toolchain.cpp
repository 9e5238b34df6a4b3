#include "toolchain/toolchain.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/problem.hpp"

namespace warpbook::toolchain {
namespace {

// How conda-forge names its compilers and binutils.
constexpr std::string_view kCondaPrefix = "x86_64-conda-linux-gnu-";

std::string ask(const Path& nvcc, const char* question) {
  return process::runTool({{nvcc, question}}, std::chrono::seconds(30)).output;
}

// From "Cuda compilation tools, release 13.0, V13.0.88".
std::string versionOf(const Path& nvcc) {
  const std::string text = ask(nvcc, "--version");
  constexpr std::string_view kMark = "release ";
  const std::size_t mark = text.find(kMark);
  if (mark == std::string::npos) return "?";
  const std::size_t start = mark + kMark.size();
  return text.substr(start, text.find(',', start) - start);
}

std::vector<int> capabilitiesOf(const Path& nvcc) {
  constexpr std::string_view kMark = "compute_";
  std::vector<int> capabilities;
  for (const std::string& line : split(ask(nvcc, "--list-gpu-arch"), '\n')) {
    if (!line.starts_with(kMark)) continue;
    capabilities.push_back(static_cast<int>(std::strtol(line.c_str() + kMark.size(), nullptr, 10)));
  }
  std::ranges::sort(capabilities);
  return capabilities;
}

Toolchain describe(const Path& nvcc, const std::string& version) {
  Toolchain toolchain{.nvcc = nvcc, .version = version, .capabilities = capabilitiesOf(nvcc)};
  const Path root = nvcc.parent_path().parent_path();
  const Path target = exists(root / "targets/x86_64-linux") ? root / "targets/x86_64-linux" : root;
  toolchain.headers = target / "include";
  toolchain.libraries = target / (exists(target / "lib64") ? "lib64" : "lib");
  const std::optional<Path> compiler = toolchain.tool("g++");
  if (!compiler) throw Problem("toolchain.no_compiler", {nvcc});
  toolchain.hostCompiler = *compiler;
  return toolchain;
}

}  // namespace

int cudaMajorVersion() { return WARPBOOK_CUDA_MAJOR; }

int lowestCapability() { return cudaMajorVersion() >= 13 ? 75 : 50; }

Toolchain Toolchain::find(const Layout& layout) {
  std::vector<Path> folders = {layout.prefix / "bin", Path(WARPBOOK_NVCC).parent_path()};
  if (const Path home = environmentVariable("CUDA_HOME"); !home.empty())
    folders.push_back(home / "bin");
  for (const std::string& folder : split(environmentVariable("PATH"), ':')) {
    folders.emplace_back(folder);
  }
  return findIn(folders);
}

Toolchain Toolchain::findIn(const std::vector<Path>& folders) {
  const std::string wanted = std::to_string(cudaMajorVersion());
  std::vector<std::string> others;
  for (const Path& folder : folders) {
    std::error_code error;
    const Path nvcc = canonical(folder / "nvcc", error);
    if (folder.empty() || error) continue;
    const std::string version = versionOf(nvcc);
    if (version.starts_with(wanted + ".")) return describe(nvcc, version);
    others.push_back(nvcc.string() + " (" + version + ")");
  }
  if (others.empty()) throw Problem("toolchain.no_nvcc", {wanted});
  throw Problem("toolchain.wrong_version", {wanted, join(others, ", ")});
}

int Toolchain::targetFor(const report::Device& device) const {
  const auto newer = std::ranges::upper_bound(capabilities, device.capability);
  return newer == capabilities.begin() ? device.capability : *std::prev(newer);
}

// Machine code spares an older driver the PTX that it might refuse. The simulator reads PTX.
std::vector<std::string> Toolchain::codeFlagsFor(const report::Device& device) const {
  const std::string target = std::to_string(targetFor(device));
  std::vector<std::string> flags = {"-gencode",
                                    "arch=compute_" + target + ",code=compute_" + target,
                                    "--no-compress", "-lineinfo"};
  if (device.kind == report::DeviceKind::Gpu && targetFor(device) == device.capability) {
    append(flags, {"-gencode", "arch=compute_" + target + ",code=sm_" + target});
  }
  return flags;
}

std::optional<Path> Toolchain::tool(const std::string& name) const {
  const Path conda = nvcc.parent_path() / (std::string(kCondaPrefix) + name);
  return exists(conda) ? conda : process::findProgram(name, {nvcc.parent_path()});
}

}  // namespace warpbook::toolchain
