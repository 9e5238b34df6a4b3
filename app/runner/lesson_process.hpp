// One lesson program that is running, or waiting for its next request.
#pragma once

#include <optional>

#include "process/activity.hpp"
#include "process/process.hpp"
#include "report/report.hpp"
#include "runner/call_sites.hpp"
#include "runner/child_output.hpp"
#include "toolchain/builder.hpp"

namespace warpbook::runner {

inline constexpr std::size_t kMostOutputBytes = std::size_t{64} << 10;

class LessonProcess {
 public:
  // Throws Problem.
  LessonProcess(const process::Command& command, CallSites& callSites)
      : process_(command), callSites_(callSites) {}

  // Fills in the report. If the program does not see the run through, report.error says why.
  void run(const report::Request& request, Milliseconds timeLimit, const process::Watcher& watcher,
           report::Report& report);

  [[nodiscard]] bool hasRun() const { return finished_; }
  [[nodiscard]] bool reusable() { return reusable_ && !process_.exitStatus(); }

 private:
  // Nothing if the program finished the run.
  std::optional<report::Error> follow(Milliseconds timeLimit, const process::Watcher& watcher,
                                      report::Report& report);
  void absorb(const process::Process::Data& data, report::Report& report);

  process::Process process_;
  CallSites& callSites_;
  EventReader events_;
  std::size_t eventBytes_ = 0;
  std::uint64_t earlierLaunches_ = 0;  // the simulator numbers them from the start of the process
  process::Activity activity_;
  bool finished_ = false;
  bool garbled_ = false;
  bool reusable_ = true;
};

}  // namespace warpbook::runner
