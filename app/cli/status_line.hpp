// Runs a job with one line of a terminal's stderr saying how it is going.
#pragma once

#include "runner/program_runner.hpp"
#include "runner/runner.hpp"
#include "wording/strings.hpp"

namespace warpbook::cli {

// A line of a terminal that is written over. Where stderr is no terminal, it shows nothing.
class StatusLine {
 public:
  void show(const std::string& text);

 private:
  std::string shown_;
};

// `prefix` is shown at once, and the rest only if the run is slow. The line is wiped afterwards.
report::Report runWithStatus(runner::Runner& runner, const report::Job& job,
                             const report::Device& device, const wording::Strings& say,
                             const std::string& prefix = "");

// The same for a student's program. It writes to the terminal too, so once it has started, a long
// run gets whole lines, ever further apart. These go to any stderr.
report::Report runWithStatus(const Layout& layout, const report::ProgramJob& job,
                             const report::Device& device, runner::ProgramOptions options,
                             const wording::Strings& say);

}  // namespace warpbook::cli
