#include "course/ascent.hpp"

#include <algorithm>
#include <utility>

namespace warpbook::course {
namespace {

using Kind = Leg::Kind;

report::Job rungJob(const Lesson& lesson, const Rung& rung, Values settings, DeviceKind device,
                    report::Extras extras, report::Edits edits) {
  settings[kRungParameter] = rung.name;
  // A rung is not run again, or failed, for an edit to another one.
  std::erase_if(edits, [&](const auto& edit) {
    const Rung* edited = lesson.rungIn(edit.first);
    return edited != nullptr && edited != &rung;
  });
  return lesson.job(settings, device, extras, std::move(edits));
}

report::Job ceilingJob(const Lesson& lesson, const char* ceiling) {
  return {.lesson = lesson.id,
          .recipe = {.root = lesson.ladder->ceilingsRoot, .hosts = {"lessons/common/ceilings.cu"}},
          .values = {{"ceiling", ceiling}}};
}

// In the order of their worth to a reader who is waiting. A library takes longest to compile.
std::vector<Leg> legsOf(const Lesson& lesson, const Ascent::Plan& plan) {
  const Ladder& ladder = *lesson.ladder;
  const bool timed = plan.device.kind == DeviceKind::Gpu;
  const auto timing = [&](const Rung& rung, const report::Edits& edits) {
    return rungJob(lesson, rung, plan.settings, DeviceKind::Gpu, {.careful = plan.careful}, edits);
  };
  std::vector<Leg> legs;
  for (const Rung& rung : ladder.rungs) {
    if (timed && !rung.broken)
      legs.push_back({Kind::Time, &rung, timing(rung, plan.edits), plan.device});
  }
  Values counted = ladder.countedAt;
  counted.insert(plan.settings.begin(), plan.settings.end());
  for (const Rung& rung : ladder.rungs) {
    legs.push_back(
        {Kind::Count, &rung,
         rungJob(lesson, rung, counted, DeviceKind::Simulator, {.checked = true}, plan.edits),
         plan.simulator});
  }
  if (!timed) return legs;

  legs.push_back({Kind::MemoryCeiling, nullptr, ceilingJob(lesson, "memory"), plan.device});
  legs.push_back({Kind::ArithmeticCeiling, nullptr, ceilingJob(lesson, "arithmetic"), plan.device});
  if (ladder.library) {
    report::Edits edits = plan.edits;
    std::erase_if(edits, [](const auto& edit) { return edit.first.starts_with("kernels/"); });
    Leg library{Kind::Library, nullptr, timing(ladder.rungs.back(), edits), plan.device};
    library.job.recipe = ladder.library->recipe;
    legs.push_back(std::move(library));
  }
  return legs;
}

// Null unless the result was right, and came from a GPU.
const report::Timing* measuredTime(const report::Report* report) {
  if (report == nullptr || report->failed() || report->device.kind != DeviceKind::Gpu)
    return nullptr;
  const auto found =
      std::ranges::find(report->timings, report::Phase::Kernel, &report::Timing::phase);
  return found != report->timings.end() && found->microseconds > 0 ? &*found : nullptr;
}

report::Climb::Attempt attemptOf(const std::string& name, const report::Report& report) {
  const report::Timing* timing = measuredTime(&report);
  report::Climb::Attempt attempt{name, 0, report.error ? report.error->name : "", report.values};
  attempt.values.erase(kRungParameter);
  if (timing == nullptr) return attempt;
  attempt.microseconds = timing->microseconds;
  attempt.bytes = static_cast<double>(timing->bytes);
  attempt.operations = report.operations;
  return attempt;
}

}  // namespace

void Ascent::follow(const Plan& plan) {
  if (!legs_.empty() && plan == plan_) return;
  plan_ = plan;
  for (Leg& old : std::exchange(legs_, legsOf(*lesson_, plan))) {
    if (old.report) receive(old.job, old.device, std::move(*old.report));
  }
}

void Ascent::forgetTimes() {
  for (Leg& leg : legs_) {
    if (leg.kind != Kind::Count || (leg.report && leg.report->error)) leg.report.reset();
  }
}

const Leg* Ascent::next() const {
  const auto found = std::ranges::find_if(legs_, [](const Leg& leg) { return !leg.report; });
  return found != legs_.end() ? &*found : nullptr;
}

void Ascent::receive(const report::Job& job, const report::Device& device, report::Report report) {
  const auto leg = std::ranges::find_if(
      legs_, [&](const Leg& each) { return each.job == job && each.device == device; });
  if (leg == legs_.end()) return;
  report.figures.clear();
  leg->report = std::move(report);
}

const report::Report* Ascent::reportOf(Kind kind, const Rung* rung) const {
  for (const Leg& leg : legs_) {
    if (leg.kind == kind && leg.rung == rung && leg.report) return &*leg.report;
  }
  return nullptr;
}

std::optional<report::Climb> Ascent::climb() const {
  if (plan_.device.kind != DeviceKind::Gpu) return std::nullopt;
  report::Climb climb{.values = resolve(lesson_->parameters, plan_.settings, DeviceKind::Gpu)};
  for (const Rung& rung : lesson_->ladder->rungs) {
    const report::Report* report = reportOf(Kind::Time, &rung);
    if (report == nullptr) continue;
    const report::Climb::Attempt& attempt = climb.rungs.emplace_back(attemptOf(rung.name, *report));
    if (attempt.microseconds > 0 && attempt.bytes >= climb.bytes) {
      climb.values = attempt.values;
      climb.bytes = attempt.bytes;
      climb.operations = attempt.operations;
    }
  }
  climb.values.erase(kRungParameter);
  if (const report::Report* report = reportOf(Kind::Library))
    climb.library = attemptOf(lesson_->ladder->library->name, *report);
  if (const report::Timing* copy = measuredTime(reportOf(Kind::MemoryCeiling)))
    climb.ceilings.bytesPerSecond = 1e6 * static_cast<double>(copy->bytes) / copy->microseconds;
  const report::Report* arithmetic = reportOf(Kind::ArithmeticCeiling);
  if (const report::Timing* timing = measuredTime(arithmetic))
    climb.ceilings.operationsPerSecond = 1e6 * arithmetic->operations / timing->microseconds;
  return climb;
}

const report::Climb* Ascent::standIn(const std::optional<report::Recording>& recording) const {
  if (!recording || recording->climbs.empty() || plan_.device.kind == DeviceKind::Gpu ||
      !plan_.edits.empty())
    return nullptr;
  const Values wanted = resolve(lesson_->parameters, plan_.settings, DeviceKind::Simulator);
  return &*std::ranges::max_element(recording->climbs, {}, [&](const report::Climb& climb) {
    return std::ranges::count_if(
        climb.values, [&](const auto& value) { return std::ranges::count(wanted, value) > 0; });
  });
}

const Leg* Ascent::mishap() const {
  const auto found = std::ranges::find_if(legs_, [](const Leg& leg) {
    if (!leg.report || (leg.rung != nullptr && leg.rung->broken)) return false;
    if (leg.report->error && leg.report->error->name == kNoLibrary) return false;
    return leg.kind == Kind::Count ? !leg.report->passed() : measuredTime(&*leg.report) == nullptr;
  });
  return found != legs_.end() ? &*found : nullptr;
}

}  // namespace warpbook::course
