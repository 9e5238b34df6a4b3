// Plain explanations for the ways in which a run can end badly.
#pragma once

#include <string_view>

#include "process/process.hpp"
#include "report/report.hpp"

namespace warpbook::diagnosis {

// Of what a compiler prints, this much is kept.
inline constexpr std::size_t kMostCompilerBytes = 8 << 10;

// The program ended in the middle of a run. `output` is what it printed.
report::Error explainExit(const process::ExitStatus& status, std::string_view output);

report::Error explainCompileError(const std::string& output);

// Whether a launch of this run might not have ended on a card.
bool neverEnded(const report::Report& report);

report::Error stoppedError();

report::Error timeLimitError(Milliseconds limit, bool simulated);

// For the exception that is being handled: Abandoned, a Problem or the file system's. Throws any
// other again.
report::Error explainCurrentException();

// "n=1024 grid=4": the values that are not what they were.
std::string changesBetween(const report::Values& before, const report::Values& after);

// CUDA answers every bad launch shape with "invalid value". This says which limit was passed.
void explainRefusedLaunch(report::Report& report);

}  // namespace warpbook::diagnosis
