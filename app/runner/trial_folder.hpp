// The folder of one trial: its input files go in before the run, and its output comes out after.
#pragma once

#include "base/scratch_folder.hpp"
#include "report/report.hpp"

namespace warpbook::runner {

// Where a trial's sources seem to be. It is the same for all, so that they can share a build.
inline constexpr const char* kTrialSources = "/warpbook-trial";

class TrialFolder {
 public:
  // Throws Problem.
  explicit TrialFolder(const report::Trial& trial);

  [[nodiscard]] const Path& path() const { return folder_.path(); }

  // If the trial has an output file, its text takes the place of the report's output.
  void takeOutput(report::Report& report) const;

 private:
  ScratchFolder folder_;
  std::string outputFile_;
};

report::Error outputLimitError();

}  // namespace warpbook::runner
