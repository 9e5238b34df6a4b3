// One run of a student's program on a thread of its own.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "background/task.hpp"
#include "runner/program_runner.hpp"

namespace warpbook::background {

class BackgroundProgram : public session::RunningProgram {
 public:
  // Starts it, with a watcher of its own. `wake` is called on that thread when it has ended.
  BackgroundProgram(const Layout& layout, const report::ProgramJob& job,
                    const report::Device& device, const runner::ProgramOptions& options,
                    std::function<void()> wake);

  [[nodiscard]] const report::Report* result() const override { return task_.result(); }
  [[nodiscard]] process::Activity activity() const override;
  std::optional<report::Report> takeReportSoFar() override;
  void stop() override { stopping_ = true; }

 private:
  void share(const process::Activity& activity, const report::Report& report);

  mutable std::mutex mutex_;
  process::Activity activity_;
  std::optional<report::Report> soFar_;
  std::chrono::steady_clock::time_point sharedAt_;
  std::atomic<bool> stopping_ = false;
  Task<report::Report> task_;  // last, so that it is joined first
};

}  // namespace warpbook::background
