// The CUDA Toolkit and the host tools that go with it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/layout.hpp"
#include "process/process.hpp"
#include "report/report.hpp"

namespace warpbook::toolchain {

// The tap and the simulator stand in for the libraries of this major version only.
int cudaMajorVersion();

// The lowest compute capability that this version can compile for.
int lowestCapability();

struct Toolchain {
  Path nvcc;
  std::string version;  // "13.0"
  Path hostCompiler;
  Path headers;
  Path libraries;
  std::vector<int> capabilities;  // that nvcc can compile for, rising

  // The first nvcc of the right version in Warpbook's own environment, CUDA_HOME or PATH.
  // Throws Problem.
  static Toolchain find(const Layout& layout);
  static Toolchain findIn(const std::vector<Path>& folders);

  // A card newer than the toolkit runs the PTX of the newest one that the toolkit knows.
  [[nodiscard]] int targetFor(const report::Device& device) const;

  // What nvcc needs to make code that this device runs, with its lines.
  [[nodiscard]] std::vector<std::string> codeFlagsFor(const report::Device& device) const;

  // A tool that comes with the toolkit or its compiler, such as ptxas or addr2line.
  [[nodiscard]] std::optional<Path> tool(const std::string& name) const;
};

}  // namespace warpbook::toolchain
