#include "background/background_program.hpp"

#include <utility>

namespace warpbook::background {
namespace {

// A report is copied for the window no more often than it is drawn.
constexpr Milliseconds kSharingInterval{100};

}  // namespace

BackgroundProgram::BackgroundProgram(const Layout& layout, const report::ProgramJob& job,
                                     const report::Device& device,
                                     const runner::ProgramOptions& options,
                                     std::function<void()> wake)
    : task_(
          [this, layout, job, device, options](const IsAbandoned& abandoned) {
            runner::ProgramOptions watched = options;
            watched.watcher = [&](const process::Activity& activity, const report::Report& soFar) {
              share(activity, soFar);
              return !stopping_ && !abandoned();
            };
            return runner::runProgram(layout, job, device, watched);
          },
          std::move(wake)) {}

void BackgroundProgram::share(const process::Activity& activity, const report::Report& report) {
  const std::scoped_lock lock(mutex_);
  activity_ = activity;
  if (std::chrono::steady_clock::now() - sharedAt_ <= kSharingInterval) return;
  soFar_ = report;
  sharedAt_ = std::chrono::steady_clock::now();
}

process::Activity BackgroundProgram::activity() const {
  const std::scoped_lock lock(mutex_);
  return activity_;
}

std::optional<report::Report> BackgroundProgram::takeReportSoFar() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(soFar_, std::nullopt);
}

}  // namespace warpbook::background
