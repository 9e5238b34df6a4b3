#include "runner/runner.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "devices/devices.hpp"
#include "devices/environment.hpp"
#include "devices/simulated_cards.hpp"
#include "diagnosis/build_advice.hpp"
#include "diagnosis/run_errors.hpp"
#include "runner/remote_client.hpp"
#include "runner/sampled_run.hpp"
#include "runner/speed_causes.hpp"
#include "toolchain/tool_sandbox.hpp"

namespace warpbook::runner {
namespace {

// Each idle process on a GPU holds a context, which takes hundreds of MiB. Checked
// processes are counted apart, and so are sampled ones.
constexpr std::size_t kMostProcesses = 2;

// In the simulator's modelled time, with room for a launch of just kLongestSafeLaunchMs.
constexpr int kTrialWatchdogMs = 2 * kLongestSafeLaunchMs;

// A second run would only meet the same end, and take as long.
bool isWorthChecking(const report::Report& report) {
  if (!report.error) return true;
  const std::string& error = report.error->name;
  return !report.error->couldNotRun && error != "compile-error" && error != "stopped" &&
         error != "killed" && !diagnosis::neverEnded(report);
}

}  // namespace

Runner::Runner(Layout layout, Milliseconds timeLimit, RemoteClient* remote)
    : layout_(std::move(layout)), timeLimit_(timeLimit), remote_(remote) {}

report::Report Runner::run(const report::Job& job, const report::Device& device,
                           const process::Watcher& watcher) {
  report::Report report = runBeforeChecks(job, device, watcher);
  finishSample(job, report, watcher);
  finishChecks(job, report, watcher);
  return report;
}

report::Report Runner::runBeforeChecks(const report::Job& job, const report::Device& device,
                                       const process::Watcher& watcher) {
  report::Report report = !device.host.empty() && !job.extras.checked
                              ? remote_->run(job, device, timeLimit_, watcher)
                              : reportOn(job, device, nullptr, watcher);
  try {
    // With --via, the other computer has done this.
    if (device.host.empty() && lacksCauses(report)) {
      const auto simulate = [&](const report::Job& again, const process::Watcher& itsWatcher) {
        return reportOn(again, devices::simulatorLike(device, layout_), nullptr, itsWatcher);
      };
      findCauses(job, simulate, watcher, report);
    }
    report.checks = isWorthChecking(report) && needsChecks(job) ? report::Checks::Pending
                                                                : report::Checks::NotNeeded;
  } catch (...) {
    report.error = diagnosis::explainCurrentException();
  }
  if (!job.sampledValues.empty())
    report.sampled = {.values = job.sampledValues, .pending = !report.failed()};
  return report;
}

void Runner::finishSample(const report::Job& job, report::Report& report,
                          const process::Watcher& watcher) {
  if (!report.sampled || !report.sampled->pending) return;
  const auto whileSampling = [&](process::Activity activity) {
    activity.stage = process::Activity::Stage::Sampling;
    return !watcher || watcher(activity);
  };
  addSampledRun(runBeforeChecks(sampledJobOf(job), report.device, whileSampling), report);
}

void Runner::finishChecks(const report::Job& job, report::Report& report,
                          const process::Watcher& watcher) {
  if (report.checks != report::Checks::Pending) return;
  const auto simulate = [&](const report::Job& checking, const process::Watcher& itsWatcher) {
    // A checked job goes to the default simulator, unless this is another card's.
    return reportOn(checking, report.device, nullptr, itsWatcher);
  };
  editChecks_.finish(job, simulate, watcher, report);
}

report::Report Runner::runAfresh(const report::Job& job, const report::Device& device,
                                 const process::Environment& extra,
                                 const process::Watcher& watcher) {
  return reportOn(job, device, &extra, watcher);
}

void Runner::confine() {
  sandbox_ = toolchain::sandboxFor(layout_, toolchain::Toolchain::find(layout_));
}

void Runner::warmCompiler(const report::Device& device) {
  try {
    if (jobBuilder_) jobBuilder_->warm(device);
  } catch (const Problem&) {
    return;  // the first edit will meet it again, and say so
  }
}

const report::Device& Runner::simulator() {
  if (!simulator_) simulator_ = devices::simulatorDevice(layout_);
  return *simulator_;
}

report::Report Runner::reportOn(const report::Job& job, const report::Device& device,
                                const process::Environment* extra,
                                const process::Watcher& watcher) {
  report::Report report{.lesson = job.lesson, .values = job.values, .device = device};
  try {
    if (job.extras.checked && !devices::isLocalSimulator(device)) {
      report.device = simulator();
    } else if (device.mayHaveWatchdog && job.longestLaunchMs > kLongestSafeLaunchMs) {
      report.device = simulator();
      report.notes.push_back(
          {{"run.moved_to_simulator",
            {device.name, grouped(job.longestLaunchMs), grouped(kLongestSafeLaunchMs)}}});
    } else if (device.mayHaveWatchdog && !job.watchdogValues.empty()) {
      report.values = job.watchdogValues;
      report.notes.push_back(
          {{"run.made_smaller",
            {device.name, diagnosis::changesBetween(job.values, report.values)}}});
    }
    attempt(job, extra, watcher, report);
  } catch (const toolchain::CompileError& error) {
    report.error = diagnosis::explainFailedKernel(error.output, job.edits);
  } catch (...) {
    report.error = diagnosis::explainCurrentException();
  }
  // A checked run lists only the launches that ran, and has a finding for one that was refused.
  if (!job.extras.checked) diagnosis::explainRefusedLaunch(report);
  if (!report.error && report.verifications.empty() && !job.extras.sampled)
    report.error = {"unchecked", {"run.nothing_checked"}};
  return report;
}

void Runner::attempt(const report::Job& job, const process::Environment* extra,
                     const process::Watcher& watcher, report::Report& report) {
  if (!jobBuilder_) jobBuilder_.emplace(layout_);
  const auto started = std::chrono::steady_clock::now();
  const auto abandoned = [&] {
    const auto elapsed = duration_cast<Milliseconds>(std::chrono::steady_clock::now() - started);
    return watcher && !watcher({process::Activity::Stage::Compiling, elapsed});
  };
  toolchain::BuiltJob prepared = jobBuilder_->build(job, report.device, {abandoned});
  prepared.request.values = report.values;
  report.compilerWarnings = prepared.warnings.substr(0, diagnosis::kMostCompilerBytes);
  report.notes.insert(report.notes.end(), prepared.notes.begin(), prepared.notes.end());
  const bool atRisk =
      report.device.kind == report::DeviceKind::Gpu && report.device.mayHaveWatchdog;
  if (prepared.edited && atRisk && !passesTrial(job, watcher, report)) return;

  const Setting setting{prepared.program, report.device, job.simulatedWatchdogMs,
                        job.extras.checked, job.extras.sampled};
  if (extra != nullptr) {
    start(setting, *extra)->run(prepared.request, timeLimit_, watcher, report);
    return;
  }
  const report::Report blank = report;
  while (true) {
    LessonProcess& process = processFor(setting);
    const bool wasIdle = process.hasRun();
    process.run(prepared.request, timeLimit_, watcher, report);
    if (!process.reusable()) processes_.pop_front();
    // A process that was killed while idle can take a while to die, and never saw this request.
    if (!wasIdle || !report.error || report.error->name != "killed" || !report.calls.empty())
      return;
    report = blank;
  }
}

bool Runner::passesTrial(const report::Job& job, const process::Watcher& watcher,
                         report::Report& report) {
  report::Job trial = job;
  if (!job.trialValues.empty()) trial.values = job.trialValues;
  if (job.simulatedWatchdogMs == 0 || job.simulatedWatchdogMs > kTrialWatchdogMs)
    trial.simulatedWatchdogMs = kTrialWatchdogMs;
  trial.extras = {};
  trial.watchdogValues = {};
  if (trial == lastTrial_) return true;

  report::Report tried = reportOn(trial, simulator(), nullptr, watcher);
  const std::string error = tried.error ? tried.error->name : "";
  if (error == "stopped") throw process::Abandoned{};
  if (diagnosis::neverEnded(tried) || error == "killed" || error == "could-not-run") {
    tried.notes.insert(tried.notes.begin(), {{"kernel.kept_from_gpu", {report.device.name}}});
    report = std::move(tried);
    return false;
  }
  // What the simulator cannot run would otherwise run nowhere.
  if (tried.error && tried.error->couldNotRun) {
    report.notes.push_back({{"kernel.untried", {report.device.name}}});
  } else {
    lastTrial_ = std::move(trial);
  }
  return true;
}

std::unique_ptr<LessonProcess> Runner::start(const Setting& setting,
                                             const process::Environment& extra) {
  const toolchain::Toolchain& toolchain = jobBuilder_->toolchain();
  const toolchain::Program& program = setting.program;
  CallSites& callSites =
      callSites_
          .try_emplace({program.folder, program.revision}, toolchain, program, lessonFiles(program))
          .first->second;
  process::Environment environment = devices::lessonEnvironment(
      layout_, toolchain, setting.device, setting.simulatedWatchdogMs, setting.checked);
  environment["WARPBOOK_SIMULATOR_SAMPLE"] = setting.sampled ? "1" : "";
  for (const auto& [name, value] : extra) {
    environment[name] = value;
  }
  process::Command command{{program.executable()}, program.folder, environment, true};
  if (sandbox_) {
    command.folder = confinedFolder_.emplace().path();
    command = devices::confinedOnDevice(command, *sandbox_);
  }
  return std::make_unique<LessonProcess>(command, callSites);
}

LessonProcess& Runner::processFor(const Setting& setting) {
  std::erase_if(processes_, [&](const Waiting& waiting) {
    const toolchain::Program& its = waiting.setting.program;
    const bool outdated = its.folder == setting.program.folder && its != setting.program;
    return outdated || !waiting.process->reusable();
  });
  const auto waiting = std::ranges::find(processes_, setting, &Waiting::setting);
  if (waiting != processes_.end()) {
    processes_.splice(processes_.begin(), processes_, waiting);
  } else {
    // Checks and samples come between the reader's runs, and must not cost those their processes.
    std::size_t alike = 1;
    processes_.remove_if([&](const Waiting& other) {
      return other.setting.checked == setting.checked && other.setting.sampled == setting.sampled &&
             ++alike > kMostProcesses;
    });
    processes_.push_front({setting, start(setting, {})});
  }
  return *processes_.front().process;
}

}  // namespace warpbook::runner
