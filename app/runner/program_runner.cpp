#include "runner/program_runner.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <set>

#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "devices/environment.hpp"
#include "diagnosis/build_advice.hpp"
#include "diagnosis/run_errors.hpp"
#include "runner/child_output.hpp"
#include "runner/input_recorder.hpp"
#include "runner/program_events.hpp"
#include "runner/remote_client.hpp"
#include "runner/speed_causes.hpp"
#include "runner/trial_folder.hpp"
#include "text/source_text.hpp"
#include "toolchain/program_builder.hpp"
#include "toolchain/tool_sandbox.hpp"

namespace warpbook::runner {
namespace {

using report::Report;

// After a refusal the results are worthless, but the program may still want to flush its output.
constexpr Milliseconds kGraceAfterRefusal{1000};

std::optional<report::Error> explainEnd(const process::ExitStatus& status) {
  if (status.succeeded()) return std::nullopt;
  if (status.signal == 0)
    return report::Error{"exit-status", {"program.exit_status", {std::to_string(status.code)}}};
  if (status.signal == SIGINT) return report::Error{"stopped", {"program.stopped"}};
  if (status.signal == SIGKILL || status.signal == SIGTERM)
    return report::Error{"killed", {"program.killed"}};
  if (status.signal == SIGSEGV) return report::Error{"crash", {"crash.bad_pointer"}};
  return report::Error{"crash", {"crash.signal", {strsignal(status.signal)}}};
}

OwnFiles studentsFiles(const sources::SourceTree& tree, const Path& buildFolder) {
  return {[&tree, buildFolder](const std::string& file) { return tree.nameOf(file, buildFolder); },
          [&tree](const std::string& name) {
            return std::ranges::count(tree.sources(), name, &report::SourceFile::name) > 0;
          },
          [&tree](const report::SourceLine& where) { return textOfLine(tree.sources(), where); }};
}

// Returns why the program was ended, or how it ended badly by itself.
std::optional<report::Error> follow(process::Process& process, CallSites& callSites,
                                    const ProgramOptions& options,
                                    std::optional<InputRecorder>& recorder, Report& report) {
  process::Activity activity{.simulated = report.device.kind == report::DeviceKind::Simulator};
  process::RunClock clock;
  process::Estimator estimator;
  EventReader events;
  std::optional<Milliseconds> refusedAt;
  while (true) {
    if (recorder) recorder->pass();
    const std::optional<process::ExitStatus> status = process.exitStatus();
    const process::Process::Data data = process.read(status ? Milliseconds(0) : process::kTick);
    activity.elapsed = clock.tick();
    const bool isTrial = options.streams == process::Streams::Apart;
    keepOutput(data.output, isTrial ? kMostTrialOutputBytes : kMostProgramOutputBytes, report);
    std::string& besides = report.program->otherOutput;
    besides.append(data.errors, 0, kMostOtherOutputBytes - besides.size());
    if (isTrial && report.outputBytesOmitted > 0) return outputLimitError();
    if (process.passedLimit()) return process.passedLimit();
    for (report::Event& event : events.read(data.channel)) {
      if (const auto* progress = std::get_if<report::Progress>(&event))
        estimator.update(*progress, activity);
      if (std::holds_alternative<report::Launch>(event)) {
        estimator.update({}, activity);
        ++activity.launches;
      }
      addEvent(std::move(event), callSites, report);
    }
    if (events.garbled()) return report::Error{"garbled", {"program.garbled"}};
    if (status && data.empty()) {
      report.program->exitStatus =
          status->signal != 0 ? process::kSignalBase + status->signal : status->code;
      return explainEnd(*status);
    }

    if (!refusedAt && report.error && report.error->couldNotRun) refusedAt = activity.elapsed;
    if (refusedAt && activity.elapsed > *refusedAt + kGraceAfterRefusal) return std::nullopt;
    if (!status && options.timeLimit && activity.elapsed > *options.timeLimit)
      return diagnosis::timeLimitError(*options.timeLimit, activity.simulated);
    if (options.watcher && !options.watcher(activity, report)) throw process::Abandoned{};
  }
}

// A kernel that NVRTC compiled, or that was loaded as PTX, may come from a file of its own.
void addSourcesOfKernels(const Path& folder, Report& report) {
  std::set<std::string> names;
  for (const report::Finding& finding : report.findings) {
    names.insert(finding.where.file);
  }
  if (report.speed) {
    for (const report::KernelSpeed& kernel : report.speed->kernels) {
      for (const report::KernelSpeed::LineCost& cost : kernel.lines) {
        names.insert(cost.where.file);
      }
    }
  }
  std::vector<report::SourceFile>& sources = report.program->sources;
  for (const std::string& name : names) {
    if (!isSourceName(name) || std::ranges::count(sources, name, &report::SourceFile::name) > 0)
      continue;
    try {
      sources.push_back({name, readSource(folder / name)});
    } catch (const Problem&) {
      continue;  // the name was only the one that NVRTC was given
    }
  }
}

void attempt(const Layout& layout, const report::ProgramJob& job, const ProgramOptions& options,
             Report& report) {
  if (job.files.empty()) throw Problem("program.no_files");
  const toolchain::CompilerFlags flags = toolchain::readCompilerFlags(job.flags);
  const sources::SourceTree tree(
      job.folder.empty() ? std::filesystem::current_path() : Path(job.folder), job.files,
      flags.includeFolders, options.brought, job.typed);
  report.program->sources = tree.sources();
  const toolchain::Toolchain toolchain = toolchain::Toolchain::find(layout);
  std::optional<process::Sandbox> confinement;
  if (job.trial && job.trial->isConfined) confinement = toolchain::sandboxFor(layout, toolchain);
  const process::Sandbox* sandbox = confinement ? &*confinement : nullptr;

  process::RunClock clock;
  const auto abandoned = [&] {
    return options.watcher &&
           !options.watcher({process::Activity::Stage::Compiling, clock.tick()}, report);
  };
  // The same source may have included anything at all when it was built with no sandbox.
  const toolchain::BuiltProgram built = toolchain::buildProgram(
      {layout, toolchain, tree, flags, job, report.device},
      cacheFolder() / (confinement ? "submissions" : "programs"), {abandoned, false, sandbox});
  report.program->compilerWarnings = built.warnings.substr(0, diagnosis::kMostCompilerBytes);
  report.notes = built.notes;
  if (options.onBuilt) options.onBuilt(report, built.fromCache);

  std::error_code ignored;
  const bool isHere = options.brought.empty() || std::filesystem::is_directory(job.folder, ignored);
  const bool inTerminal = options.streams == process::Streams::Passed ||
                          options.streams == process::Streams::OutputKept;
  process::Command command{.arguments = {built.program.executable()},
                           .folder = isHere ? job.folder : "",
                           .environment = devices::programEnvironment(
                               layout, toolchain, report.device, built.unoptimised),
                           .withChannel = true,
                           .startsOthers = true,
                           .streams = options.streams,
                           .input = options.input,
                           .descriptors = options.descriptors,
                           .mayLeaveOthers = inTerminal && !options.timeLimit};
  if (job.profile) devices::addProfiling(report.device.kind, options.sampled, command.environment);
  if (!options.scratch.empty()) devices::divertWrites(options.scratch, command.environment);
  std::optional<InputRecorder> recorder;
  if (job.profile && report.device.kind == report::DeviceKind::Gpu &&
      options.streams != process::Streams::Captured && !job.trial) {
    recorder.emplace(inTerminal ? STDIN_FILENO : options.descriptors.front());
    command.inputDescriptor = recorder->descriptor();
  }
  command.environment["WARPBOOK_LINE_BUFFERED"] =
      options.streams == process::Streams::Passed && !recorder ? "" : "1";
  for (const auto& [name, value] : options.environment) {
    command.environment[name] = value;
  }
  append(command.arguments, job.arguments);
  std::optional<TrialFolder> folder;
  if (job.trial) {
    command.folder = folder.emplace(*job.trial).path();
    command.environment["WARPBOOK_SIMULATOR_SKIP_KERNELS"] = job.trial->skipsKernels ? "1" : "";
  }
  if (confinement) command = devices::confinedOnDevice(command, *confinement);
  CallSites callSites(toolchain, built.program, studentsFiles(tree, built.program.folder), sandbox);
  process::Process process(command);
  std::optional<process::InterruptRelay> relay;
  if (inTerminal) relay.emplace(process);
  std::optional<report::Error> error = follow(process, callSites, options, recorder, report);
  if (!report.error) report.error = std::move(error);
  if (folder) {
    process.kill();
    return folder->takeOutput(report);
  }
  if (!lacksCauses(report)) return;

  relay.reset();
  if (const std::optional<std::string> input = recorder ? recorder->recorded() : options.input) {
    findCauses(layout, job, options, *input, report);
  } else {
    report.speed->notes.push_back({"speed.input_too_long", {byteSize(kMostRecordedInputBytes)}});
  }
}

void attemptTrial(const Layout& layout, report::ProgramJob job, ProgramOptions options,
                  Report& report) {
  job.folder = kTrialSources;
  options.streams = process::Streams::Apart;
  options.input = job.trial->input;
  options.brought = job.trial->sources;
  attempt(layout, job, options, report);
}

}  // namespace

Report runProgram(const Layout& layout, const report::ProgramJob& job, const report::Device& device,
                  const ProgramOptions& options) {
  if (!device.host.empty()) return options.remote->run(job, device, options);
  Report report{.device = device, .program = report::ProgramRun{job.files, job.check}};
  try {
    job.trial ? attemptTrial(layout, job, options, report) : attempt(layout, job, options, report);
  } catch (const toolchain::CompileError& error) {
    report.error =
        diagnosis::explainFailedBuild(error.output, report.program->sources, device.kind);
  } catch (const process::Abandoned&) {
    report.error = {"stopped", {"program.stopped"}};
  } catch (...) {
    report.error = diagnosis::explainCurrentException();
  }
  // With #line, a submission could name any file.
  if (!job.trial) addSourcesOfKernels(job.folder, report);
  std::ranges::stable_sort(report.findings, {}, &report::Finding::severity);
  return report;
}

}  // namespace warpbook::runner
