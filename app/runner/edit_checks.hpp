// The checks of a lesson's edited code. A right result may be luck, as with a missing barrier, so
// the simulator runs the code again with every check, at a size that it can do.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "process/activity.hpp"

namespace warpbook::runner {

// Whether the job has edits that reach its program, and is not checked in another way.
bool needsChecks(const report::Job& job);

class EditChecks {
 public:
  // Runs a job on this computer's simulator.
  using Simulate = std::function<report::Report(const report::Job&, const process::Watcher&)>;

  // Adds what the checks find to the job's report, and says there whether they finished.
  void finish(const report::Job& job, const Simulate& simulate, const process::Watcher& watcher,
              report::Report& report);

 private:
  report::Report checkAtSomeSize(const report::Job& job, const Simulate& simulate,
                                 const process::Watcher& watcher);

  std::set<std::pair<std::string, report::Values>> tooSlow_;  // by a digest of the code
};

}  // namespace warpbook::runner
