// What a failed build of a student's program means, and its cure where one is known.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace warpbook::diagnosis {

// `output` is the compiler's or the linker's, with the user's names for the files. What the device
// cannot run is a refusal, and not a mistake in the program.
report::Error explainFailedBuild(const std::string& output,
                                 const std::vector<report::SourceFile>& sources,
                                 report::DeviceKind device);

// The same for a lesson's edited code, or an exercise's answer.
report::Error explainFailedKernel(const std::string& output, const report::Edits& edits = {});

// One error or warning of a compiler's, on a line of the student's.
struct Remark {
  report::SourceLine where;
  bool isError = true;
  std::string text;
};

std::vector<Remark> remarksIn(const std::string& output,
                              const std::vector<report::SourceFile>& sources);

}  // namespace warpbook::diagnosis
