#include "runner/speed_causes.hpp"

#include "base/scratch_folder.hpp"
#include "devices/simulated_cards.hpp"
#include "diagnosis/run_errors.hpp"
#include "runner/program_runner.hpp"
#include "runner/speed_report.hpp"

namespace warpbook::runner {
namespace {

constexpr Milliseconds kPatienceForAllBlocks{8'000};
constexpr Milliseconds kPatienceForASample{20'000};

// The simulator runs no more than these in the time that it is given.
constexpr double kMostThreadsToRunAll = 1 << 26;

// A sample leaves most results unwritten, which may change what later kernels do. So it is used
// only for a program that is too large.
bool mayRunAllBlocks(const report::Speed& measured) {
  double threads = 0;
  for (const report::KernelSpeed& kernel : measured.kernels) {
    threads += report::threadsOf({.block = kernel.block}) * kernel.grid[0] * kernel.grid[1] *
               kernel.grid[2];
  }
  return threads <= kMostThreadsToRunAll;
}

bool stoppedBy(const report::Report& report, std::string_view error) {
  return report.error && report.error->name == error;
}

}  // namespace

bool lacksCauses(const report::Report& report) {
  return report.device.kind == report::DeviceKind::Gpu && report.speed &&
         !report.speed->kernels.empty() && !stoppedBy(report, "stopped") &&
         !stoppedBy(report, "killed") && !diagnosis::neverEnded(report);
}

void findCauses(const report::Job& job, const EditChecks::Simulate& simulate,
                const process::Watcher& watcher, report::Report& report) {
  report::Job again{.lesson = job.lesson,
                    .recipe = job.recipe,
                    .values = report.values,
                    .extras = {.profiled = true, .sampled = true},
                    .edits = job.edits,
                    .revision = job.revision};
  report::Report simulated = simulate(again, watcher);
  if (!coversEveryKernel(*report.speed, simulated) && !stoppedBy(simulated, "stopped") &&
      !job.trialValues.empty()) {
    again.values = job.trialValues;
    simulated = simulate(again, watcher);
    // Its counts of bytes and operations do not belong with the GPU's times.
    if (simulated.speed) {
      for (report::KernelSpeed& kernel : simulated.speed->kernels) {
        kernel.bytes = kernel.operations = 0;
      }
      report.speed->notes.push_back(
          {"speed.smaller", {diagnosis::changesBetween(report.values, again.values)}});
    }
  }
  addCauses(simulated, *report.speed);
}

void findCauses(const Layout& layout, const report::ProgramJob& job, const ProgramOptions& options,
                const std::string& input, report::Report& report) {
  const auto simulate = [&](bool sampled) {
    const ScratchFolder scratch;
    ProgramOptions again{.input = input,
                         .brought = options.brought,
                         .timeLimit = sampled ? kPatienceForASample : kPatienceForAllBlocks,
                         .environment = options.environment,
                         .sampled = sampled,
                         .scratch = scratch.path()};
    again.watcher = [&](process::Activity activity, const report::Report& /*soFar*/) {
      activity.simulated = true;
      return !options.watcher || options.watcher(activity, report);
    };
    return runProgram(layout, job, devices::simulatorLike(report.device, layout), again);
  };
  report::Report simulated;
  try {
    const bool whole = mayRunAllBlocks(*report.speed);
    simulated = simulate(!whole);
    if (whole && stoppedBy(simulated, "time-limit") && !coversEveryKernel(*report.speed, simulated))
      simulated = simulate(true);
  } catch (...) {
    simulated.error = diagnosis::explainCurrentException();
  }
  addCauses(simulated, *report.speed);
}

}  // namespace warpbook::runner
