// warpbook exec FILE... [-- ARGS]
#include <csignal>
#include <cstdio>

#include "cli/commands.hpp"
#include "cli/print_program.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "report/json.hpp"

namespace warpbook::cli {
namespace {

constexpr int kBrokenPipeStatus = 128 + SIGPIPE;

// A shell says nothing of these either.
bool speaksForItself(const report::Report& report) {
  return !report.error || report.error->name == "exit-status" || report.error->name == "stopped" ||
         (!report.error->couldNotRun && report.program->exitStatus == kBrokenPipeStatus);
}

}  // namespace

void passOnInterrupt(const report::Report& report) {
  if (!report.error || report.error->name != "stopped") return;
  std::fflush(stdout);
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

int execProgram(const Context& context) {
  const Arguments& arguments = context.arguments;
  const wording::Strings& say = context.say;
  const devices::DeviceChoice choice = context.chooseDevice();
  runner::ProgramOptions options{
      .streams = arguments.json ? process::Streams::OutputKept : process::Streams::Passed,
      .timeLimit = arguments.timeLimit,
      .remote = context.remote.get()};
  std::size_t notesSaid = 0;
  options.onBuilt = [&](const report::Report& built, bool fromCache) {
    if (arguments.json) return;
    const PrintingAside aside;
    context.remarkOnEncodings();
    if (!fromCache) printToolOutput(built.program->compilerWarnings, 0);
    if (choice.fellBack())
      complain(
          say(choice.device.host.empty() ? report::Phrase{"program.on_simulator"} : choice.reason));
    for (; notesSaid < built.notes.size(); ++notesSaid) {
      complain(say(built.notes[notesSaid].text));
    }
  };
  report::Report report =
      runWithStatus(context.layout, arguments.program, choice.device, options, say);
  report.deviceReason = choice.reason;

  if (arguments.json) {
    addEncodingNote(report);
    printLine(report::toJson(report, say));
    if (exitCodeOf(report) == CouldNotRun) complainOfError(report, say, report.program->sources);
  } else {
    const PrintingAside aside;
    for (; notesSaid < report.notes.size(); ++notesSaid) {
      complain(say(report.notes[notesSaid].text));
    }
    printFindings(report, say);
    if (!speaksForItself(report)) complainOfError(report, say, report.program->sources);
  }
  passOnInterrupt(report);
  if (exitCodeOf(report) == CouldNotRun) return CouldNotRun;
  return report.program->exitStatus.value_or(Fail);
}

}  // namespace warpbook::cli
