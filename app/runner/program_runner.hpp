// Builds and runs a student's whole program, for `exec`, `check` and the Playground.
#pragma once

#include "base/layout.hpp"
#include "report/report.hpp"
#include "runner/program_options.hpp"

namespace warpbook::runner {

// A check needs the simulator as its device. Whatever goes wrong is in the report.
report::Report runProgram(const Layout& layout, const report::ProgramJob& job,
                          const report::Device& device, const ProgramOptions& options);

}  // namespace warpbook::runner
