// Runs jobs one after another: builds the lesson, keeps its process warm, replaces it if it dies.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>

#include "base/scratch_folder.hpp"
#include "runner/edit_checks.hpp"
#include "runner/lesson_process.hpp"
#include "toolchain/job_builder.hpp"

namespace warpbook::runner {

class RemoteClient;

inline constexpr Milliseconds kDefaultTimeLimit{10'000};

// On a GPU that may drive a display, a longer launch is not risked.
inline constexpr std::int64_t kLongestSafeLaunchMs = 250;

// Its processes end with the thread that calls run().
class Runner {
 public:
  // `remote` gets the jobs for a device that has a host, but for checked ones.
  explicit Runner(Layout layout, Milliseconds timeLimit = kDefaultTimeLimit,
                  RemoteClient* remote = nullptr);

  // Whatever goes wrong is in the report. A lesson's edited code is also checked, and a size that
  // the job can only sample is modelled.
  report::Report run(const report::Job& job, const report::Device& device,
                     const process::Watcher& watcher = {});

  // The three parts of that, for a caller that shows the result while there is more to come.
  report::Report runBeforeChecks(const report::Job& job, const report::Device& device,
                                 const process::Watcher& watcher = {});
  void finishSample(const report::Job& job, report::Report& report,
                    const process::Watcher& watcher = {});
  void finishChecks(const report::Job& job, report::Report& report,
                    const process::Watcher& watcher = {});

  // The same in a new process, which has these variables as well and is not kept.
  report::Report runAfresh(const report::Job& job, const report::Device& device,
                           const process::Environment& extra, const process::Watcher& watcher = {});

  // From now on programs run in a sandbox, which only the default simulator can do. Throws Problem
  // if there is none.
  void confine();

  // Starts the kernel compiler ahead of the first edit. It does not wait, and cannot fail.
  void warmCompiler(const report::Device& device);

 private:
  // What a process was started as.
  struct Setting {
    toolchain::Program program;
    report::Device device;
    int simulatedWatchdogMs = 0;
    bool checked = false;
    bool sampled = false;

    bool operator==(const Setting&) const = default;
  };
  struct Waiting {
    Setting setting;
    std::unique_ptr<LessonProcess> process;
  };

  // With `extra`, in a process of its own.
  report::Report reportOn(const report::Job& job, const report::Device& device,
                          const process::Environment* extra, const process::Watcher& watcher);
  void attempt(const report::Job& job, const process::Environment* extra,
               const process::Watcher& watcher, report::Report& report);
  // False if the GPU is not to get the job. The report is then the simulator's.
  bool passesTrial(const report::Job& job, const process::Watcher& watcher, report::Report& report);
  std::unique_ptr<LessonProcess> start(const Setting& setting, const process::Environment& extra);
  LessonProcess& processFor(const Setting& setting);
  const report::Device& simulator();

  Layout layout_;
  Milliseconds timeLimit_;
  RemoteClient* remote_;
  std::optional<toolchain::JobBuilder> jobBuilder_;
  std::optional<report::Device> simulator_;
  std::optional<process::Sandbox> sandbox_;
  std::optional<ScratchFolder> confinedFolder_;
  EditChecks editChecks_;
  std::optional<report::Job> lastTrial_;                         // that passed
  std::map<std::pair<Path, std::string>, CallSites> callSites_;  // by folder and revision
  std::list<Waiting> processes_;                                 // the most recently used first
};

}  // namespace warpbook::runner
