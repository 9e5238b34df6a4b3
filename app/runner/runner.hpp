// Runs jobs one after another: builds the lesson, keeps its process warm, replaces it if it dies.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>

#include "runner/builder.hpp"
#include "runner/lesson_process.hpp"

namespace warpbook::runner {

inline constexpr Milliseconds kDefaultTimeLimit{10'000};

// On a GPU that may drive a display, a longer launch is not risked.
inline constexpr std::int64_t kLongestSafeLaunchMs = 250;

// Its processes end with the thread that calls run().
class Runner {
 public:
  explicit Runner(Layout layout, Milliseconds timeLimit = kDefaultTimeLimit);

  // Whatever goes wrong is in the report.
  report::Report run(const report::Job& job, const report::Device& device,
                     const Watcher& watcher = {});

  // The same in a new process, which has these variables as well and is not kept.
  report::Report runAfresh(const report::Job& job, const report::Device& device,
                           const Environment& extra, const Watcher& watcher = {});

 private:
  struct Waiting {
    Program program;
    report::Device device;
    int simulatedWatchdogMs = 0;
    std::unique_ptr<LessonProcess> process;
  };

  void attempt(const report::Job& job, const Watcher& watcher, report::Report& report);
  LessonProcess& processFor(const Program& program, const report::Device& device,
                            int simulatedWatchdogMs);

  Layout layout_;
  Milliseconds timeLimit_;
  std::optional<Builder> builder_;
  std::map<std::pair<Path, std::string>, CallSites> callSites_;  // by folder and revision
  std::list<Waiting> processes_;                                 // the most recently used first
};

// A builder with the toolkit that was found and the user's cache. Throws Problem.
Builder usualBuilder(const Layout& layout);

}  // namespace warpbook::runner
