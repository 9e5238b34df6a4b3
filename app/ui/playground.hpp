// The Playground's state, with no drawing in it: a student's program, its latest run, and the
// place in it that the reader is looking at.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "diagnosis/build_advice.hpp"
#include "runner/program_runner.hpp"
#include "ui/task.hpp"
#include "xray/session.hpp"

namespace warpbook::ui {

class Playground {
 public:
  enum class Mode { Run, Check };

  // What the reader has typed. It counts from the next run on.
  struct Fields {
    std::string arguments;
    std::string flags;
    std::string input;
  };

  struct Selection {
    std::string file;  // the one in sight
    report::SourceLine line;
    std::optional<std::size_t> finding;
    bool revealLine = false;  // a view that has scrolled there clears its flag
    bool revealFinding = false;
  };

  // `wake` is called from another thread when collect() has something to do.
  Playground(Layout layout, std::optional<Milliseconds> timeLimit, std::function<void()> wake,
             runner::RemoteClient* remote);

  // Each also asks for a check. The first is for a command line, and the second for files and
  // folders that were dropped or picked; it throws Problem if there is no source among them.
  void open(const report::ProgramJob& job);
  void open(const std::vector<Path>& paths);
  void openExample();

  [[nodiscard]] bool isEmpty() const { return files_.empty(); }
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] const Path& folder() const { return folder_; }
  [[nodiscard]] Fields& fields() { return fields_; }

  // A run starts once the devices are known, and takes the place of any that is under way.
  void ask(Mode mode);
  void askAgain() { ask(mode_); }
  void startIfAsked(const report::Device& chosen, const report::Device& simulator);
  void stop();
  [[nodiscard]] bool isBusy() const { return asked_ || run_ != nullptr; }
  // Busy for long enough that stopping is worth offering.
  [[nodiscard]] bool isSlow() const { return isBusy() && noticeable_; }

  // Takes in what the run has come to. Returns whether it has just ended.
  bool collect();

  // While a run is under way, what it has come to so far. Null before the first.
  [[nodiscard]] const report::Report* report() const { return report_ ? &*report_ : nullptr; }
  [[nodiscard]] const process::Activity& activity() const { return activity_; }
  // As last read. They stay in sight when a run fails before reading them.
  [[nodiscard]] const std::vector<report::SourceFile>& sources() const { return sources_; }
  // Its errors if it failed, or else its warnings.
  [[nodiscard]] const std::string& compilerOutput() const { return compilerOutput_; }
  [[nodiscard]] const std::vector<diagnosis::Remark>& compilerRemarks() const { return remarks_; }
  // Changes whenever the report or the sources may have.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] int runsEnded() const { return runsEnded_; }

  [[nodiscard]] Selection& selection() { return selection_; }
  void pointAt(const report::SourceLine& line);
  void selectFinding(std::size_t index);
  void selectNextFinding(int direction);
  // The next of the findings that have either side on this line, if any has.
  void selectFindingOn(const report::SourceLine& line);

  // What was last run, for the X-ray to look into.
  [[nodiscard]] const xray::Subject& subject() const { return subject_; }
  // Asks for the X-ray of a finding.
  void inspect(std::size_t index) { inspection_ = report_->findings[index]; }
  std::optional<report::Finding> takeInspection() { return std::exchange(inspection_, {}); }

 private:
  // What the run's thread and the window's share.
  struct Run {
    std::mutex mutex;
    process::Activity activity;
    std::optional<report::Report> soFar;
    std::chrono::steady_clock::time_point sharedAt;
    std::atomic<bool> stopping = false;
    std::optional<Task<report::Report>> task;  // last, so that it is joined first

    bool watch(const process::Activity& now, const report::Report& report);
  };

  void adopt(report::Report report);

  Layout layout_;
  std::optional<Milliseconds> timeLimit_;
  std::function<void()> wake_;
  runner::RemoteClient* remote_;
  Path folder_;
  std::vector<std::string> files_;
  Fields fields_;
  Mode mode_ = Mode::Check;
  bool asked_ = false;
  bool noticeable_ = false;
  std::optional<report::Report> report_;
  process::Activity activity_;
  std::vector<report::SourceFile> sources_;
  std::string compilerOutput_;
  std::vector<diagnosis::Remark> remarks_;
  int revision_ = 0;
  int runsEnded_ = 0;
  Selection selection_;
  xray::Subject subject_;
  std::optional<report::Finding> inspection_;
  std::unique_ptr<Run> run_;
};

}  // namespace warpbook::ui
