#include "ladder/plan.hpp"

#include <algorithm>
#include <utility>

namespace warpbook::ladder {
namespace {

using report::DeviceKind;
using report::Values;
using Kind = PlannedRun::Kind;

report::Job rungJob(const course::Lesson& lesson, const course::Rung& rung, Values settings,
                    DeviceKind device, report::Extras extras, report::Edits edits) {
  settings[course::kRungParameter] = rung.name;
  // A rung is not run again, or failed, for an edit to another one.
  std::erase_if(edits, [&](const auto& edit) {
    const course::Rung* edited = lesson.rungIn(edit.first);
    return edited != nullptr && edited != &rung;
  });
  return lesson.job(settings, device, extras, std::move(edits));
}

report::Job ceilingJob(const course::Lesson& lesson, const char* ceiling) {
  return {.lesson = lesson.id,
          .recipe = {.root = lesson.ladder->ceilingsRoot, .hosts = {"lessons/common/ceilings.cu"}},
          .values = {{"ceiling", ceiling}}};
}

// In the order of their worth to a reader who is waiting. A library takes longest to compile.
std::vector<PlannedRun> runsOf(const course::Lesson& lesson, const Plan::Setup& setup) {
  const course::Ladder& ladder = *lesson.ladder;
  const bool timed = setup.device.kind == DeviceKind::Gpu;
  const auto timing = [&](const course::Rung& rung, const report::Edits& edits) {
    return rungJob(lesson, rung, setup.settings, DeviceKind::Gpu, {.careful = setup.careful},
                   edits);
  };
  std::vector<PlannedRun> runs;
  for (const course::Rung& rung : ladder.rungs) {
    if (timed && !rung.broken)
      runs.push_back({Kind::Time, &rung, timing(rung, setup.edits), setup.device});
  }
  Values counted = ladder.countedAt;
  counted.insert(setup.settings.begin(), setup.settings.end());
  for (const course::Rung& rung : ladder.rungs) {
    runs.push_back(
        {Kind::Count, &rung,
         rungJob(lesson, rung, counted, DeviceKind::Simulator, {.checked = true}, setup.edits),
         setup.simulator});
  }
  if (!timed) return runs;

  runs.push_back({Kind::MemoryCeiling, nullptr, ceilingJob(lesson, "memory"), setup.device});
  runs.push_back(
      {Kind::ArithmeticCeiling, nullptr, ceilingJob(lesson, "arithmetic"), setup.device});
  if (ladder.library) {
    report::Edits edits = setup.edits;
    std::erase_if(edits, [](const auto& edit) { return edit.first.starts_with("kernels/"); });
    PlannedRun library{Kind::Library, nullptr, timing(ladder.rungs.back(), edits), setup.device};
    library.job.recipe = ladder.library->recipe;
    runs.push_back(std::move(library));
  }
  return runs;
}

// Null unless the result was right, and came from a GPU.
const report::Timing* measuredTime(const report::Report* report) {
  if (report == nullptr || report->failed() || report->device.kind != DeviceKind::Gpu)
    return nullptr;
  const auto found =
      std::ranges::find(report->timings, report::Phase::Kernel, &report::Timing::phase);
  return found != report->timings.end() && found->microseconds > 0 ? &*found : nullptr;
}

report::LadderTimes::Attempt attemptOf(const std::string& name, const report::Report& report) {
  const report::Timing* timing = measuredTime(&report);
  report::LadderTimes::Attempt attempt{name, 0, report.error ? report.error->name : "",
                                       report.values};
  attempt.values.erase(course::kRungParameter);
  if (timing == nullptr) return attempt;
  attempt.microseconds = timing->microseconds;
  attempt.bytes = static_cast<double>(timing->bytes);
  attempt.operations = report.operations;
  return attempt;
}

}  // namespace

void Plan::follow(const Setup& setup) {
  if (!runs_.empty() && setup == setup_) return;
  setup_ = setup;
  for (PlannedRun& old : std::exchange(runs_, runsOf(*lesson_, setup))) {
    if (old.report) receive(old.job, old.device, std::move(*old.report));
  }
}

void Plan::forgetTimes() {
  for (PlannedRun& run : runs_) {
    if (run.kind != Kind::Count || (run.report && run.report->error)) run.report.reset();
  }
}

const PlannedRun* Plan::next() const {
  const auto found = std::ranges::find_if(runs_, [](const PlannedRun& run) { return !run.report; });
  return found != runs_.end() ? &*found : nullptr;
}

void Plan::receive(const report::Job& job, const report::Device& device, report::Report report) {
  const auto run = std::ranges::find_if(
      runs_, [&](const PlannedRun& each) { return each.job == job && each.device == device; });
  if (run == runs_.end()) return;
  report.figures.clear();
  run->report = std::move(report);
}

const report::Report* Plan::reportOf(Kind kind, const course::Rung* rung) const {
  for (const PlannedRun& run : runs_) {
    if (run.kind == kind && run.rung == rung && run.report) return &*run.report;
  }
  return nullptr;
}

std::optional<report::LadderTimes> Plan::times() const {
  if (setup_.device.kind != DeviceKind::Gpu) return std::nullopt;
  report::LadderTimes times{
      .values = course::resolve(lesson_->parameters, setup_.settings, DeviceKind::Gpu)};
  for (const course::Rung& rung : lesson_->ladder->rungs) {
    const report::Report* report = reportOf(Kind::Time, &rung);
    if (report == nullptr) continue;
    const report::LadderTimes::Attempt& attempt =
        times.rungs.emplace_back(attemptOf(rung.name, *report));
    if (attempt.microseconds > 0 && attempt.bytes >= times.bytes) {
      times.values = attempt.values;
      times.bytes = attempt.bytes;
      times.operations = attempt.operations;
    }
  }
  times.values.erase(course::kRungParameter);
  if (const report::Report* report = reportOf(Kind::Library))
    times.library = attemptOf(lesson_->ladder->library->name, *report);
  if (const report::Timing* copy = measuredTime(reportOf(Kind::MemoryCeiling)))
    times.ceilings.bytesPerSecond = 1e6 * static_cast<double>(copy->bytes) / copy->microseconds;
  const report::Report* arithmetic = reportOf(Kind::ArithmeticCeiling);
  if (const report::Timing* timing = measuredTime(arithmetic))
    times.ceilings.operationsPerSecond = 1e6 * arithmetic->operations / timing->microseconds;
  return times;
}

const report::LadderTimes* Plan::recordedTimes(
    const std::optional<report::Recording>& recording) const {
  if (!recording || recording->ladderTimes.empty() || setup_.device.kind == DeviceKind::Gpu ||
      !setup_.edits.empty())
    return nullptr;
  const Values wanted =
      course::resolve(lesson_->parameters, setup_.settings, DeviceKind::Simulator);
  return &*std::ranges::max_element(
      recording->ladderTimes, {}, [&](const report::LadderTimes& times) {
        return std::ranges::count_if(
            times.values, [&](const auto& value) { return std::ranges::count(wanted, value) > 0; });
      });
}

const PlannedRun* Plan::firstFailure() const {
  const auto found = std::ranges::find_if(runs_, [](const PlannedRun& run) {
    if (!run.report || (run.rung != nullptr && run.rung->broken)) return false;
    if (run.report->error && run.report->error->name == kNoLibrary) return false;
    return run.kind == Kind::Count ? !run.report->passed() : measuredTime(&*run.report) == nullptr;
  });
  return found != runs_.end() ? &*found : nullptr;
}

}  // namespace warpbook::ladder
