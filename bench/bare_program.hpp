// The benchmarks' peer: trying a changed kernel with only an editor and nvcc.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace warpbook::testing {

// Edits this file of kernels/, compiles it with a short `main` that checks its result, and runs
// the program. Returns the seconds of each of three such rounds, rising. Throws if one fails.
std::vector<double> timeBareProgram(const std::string& kernelFile, const report::Device& device);

}  // namespace warpbook::testing
