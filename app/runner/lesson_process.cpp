#include "runner/lesson_process.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "diagnosis/run_errors.hpp"
#include "report/json.hpp"
#include "runner/child_output.hpp"
#include "runner/program_events.hpp"
#include "runner/speed_report.hpp"

namespace warpbook::runner {
namespace {

using report::Report;

// Where each event goes in the report.
struct Collector {
  Report& report;
  process::Activity& activity;
  bool& finished;
  bool& reusable;

  void operator()(report::Call& call) const { report.calls.push_back(std::move(call)); }
  void operator()(report::CallsOmitted& calls) const { report.callsOmitted += calls.count; }
  void operator()(report::Launch& launch) const { report.launches.push_back(std::move(launch)); }
  void operator()(report::Occupancy& occupancy) const {
    report.occupancies.push_back(std::move(occupancy));
  }
  void operator()(report::Timing& timing) const { report.timings.push_back(timing); }
  void operator()(report::Work& work) const { report.operations = work.operations; }
  void operator()(report::Fact& fact) const { report.facts.push_back(std::move(fact)); }
  void operator()(report::Speed& speed) const { report.speed = std::move(speed); }
  void operator()(report::Verification& check) const {
    report.verifications.push_back(std::move(check));
  }
  void operator()(report::Finding& finding) const { report.findings.push_back(std::move(finding)); }
  void operator()(report::Note& note) const { report.notes.push_back(std::move(note)); }
  void operator()(report::Figure& figure) const { report.figures.push_back(std::move(figure)); }
  void operator()(report::Progress& progress) const { activity.progress = progress; }

  // The first error is the cause, and the later ones follow from it.
  void operator()(report::Error& error) const {
    if (!report.error) report.error = std::move(error);
  }

  void operator()(report::Finished& end) const {
    finished = true;
    reusable = end.reusable;
  }
};

bool isSimulators(const report::Note& note) {
  return note.text.key.starts_with("api.") || note.text.key.starts_with("simulator.");
}

}  // namespace

void LessonProcess::run(const report::Request& request, Milliseconds timeLimit,
                        const process::Watcher& watcher, Report& report) {
  finished_ = false;
  eventBytes_ = 0;
  activity_ = {.simulated = report.device.kind == report::DeviceKind::Simulator};
  process_.writeToChannel(report::encode(request) + "\n");
  if (const std::optional<report::Error> error = follow(timeLimit, watcher, report)) {
    process_.kill();
    if (!report.error) report.error = error;
  }

  callSites_.locate(report.calls);
  for (report::Finding& finding : std::exchange(report.findings, {})) {
    callSites_.resolve(finding);
    if (finding.culprit) finding.culprit->launch -= earlierLaunches_;
    addFinding(std::move(finding), report);
  }
  std::ranges::stable_sort(report.findings, {}, &report::Finding::severity);
  earlierLaunches_ += report.launches.size();
  // The simulator says some things only once, and keeps quiet about what follows from an error.
  const bool simulatorSpoke =
      !report.findings.empty() || std::ranges::any_of(report.notes, isSimulators);
  if (request.extras.checked && (simulatorSpoke || report.error)) reusable_ = false;
  for (report::Note& note : report.notes) {
    callSites_.resolve(note.text);
  }
  if (report.error) callSites_.resolve(*report.error);
  if (report.speed) {
    callSites_.resolve(*report.speed);
    settle(*report.speed);
  }
  std::ranges::stable_sort(report.timings, {}, &report::Timing::phase);
}

std::optional<report::Error> LessonProcess::follow(Milliseconds timeLimit,
                                                   const process::Watcher& watcher,
                                                   Report& report) {
  process::RunClock clock;
  while (true) {
    const std::optional<process::ExitStatus> status = process_.exitStatus();
    const bool over = finished_ || status;
    const process::Process::Data data = process_.read(over ? Milliseconds(0) : process::kTick);
    absorb(data, report);
    if (garbled_) return report::Error{"garbled", {"run.garbled", {byteSize(kMostEventBytes)}}};
    if (over && data.output.empty() && data.channel.empty()) {
      return finished_ ? std::nullopt
                       : std::optional(diagnosis::explainExit(*status, report.output));
    }

    activity_.elapsed = clock.tick();
    if (activity_.elapsed > timeLimit)
      return diagnosis::timeLimitError(timeLimit, activity_.simulated);
    if (!finished_ && watcher && !watcher(activity_)) return diagnosis::stoppedError();
  }
}

void LessonProcess::absorb(const process::Process::Data& data, Report& report) {
  keepOutput(data.output, kMostOutputBytes, report);

  eventBytes_ += data.channel.size();
  for (report::Event& event : events_.read(data.channel)) {
    std::visit(Collector{report, activity_, finished_, reusable_}, event);
  }
  garbled_ |= eventBytes_ > kMostEventBytes || events_.garbled();
}

}  // namespace warpbook::runner
