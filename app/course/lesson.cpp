#include "course/lesson.hpp"

#include <algorithm>
#include <ranges>

#include "base/problem.hpp"
#include "course/check_sizes.hpp"
#include "course/markdown.hpp"

namespace warpbook::course {

const std::string& Lesson::title(std::string_view language) const {
  return wording::titleIn(titles, language);
}

const Rung* Lesson::rungIn(std::string_view source) const {
  if (!ladder) return nullptr;
  const auto found = std::ranges::find(ladder->rungs, source, &Rung::source);
  return found != ladder->rungs.end() ? &*found : nullptr;
}

const Rung* Lesson::rungChosenBy(const Values& values) const {
  if (!ladder || !values.contains(kRungParameter)) return nullptr;
  const auto found =
      std::ranges::find(ladder->rungs, report::toString(values.at(kRungParameter)), &Rung::name);
  return found != ladder->rungs.end() ? &*found : nullptr;
}

const Rung* Lesson::rungShownBy(const Step& step) const {
  return step.source ? rungIn(sources[*step.source].path) : nullptr;
}

Values Lesson::watchdogMaxima(const Values& values, const report::Edits& edits) const {
  Values maxima;
  const auto lower = [&](const std::string& name, const Value& most) {
    Value& kept = maxima.try_emplace(name, most).first->second;
    kept = std::min(kept, most);
  };
  for (const Parameter& parameter : parameters) {
    if (parameter.watchdogMaximum) lower(parameter.name, *parameter.watchdogMaximum);
  }
  if (!ladder) return maxima;
  const Rung* chosen = rungChosenBy(values);
  const bool edited = std::ranges::any_of(edits, [&](const auto& edit) {
    return rungIn(edit.first) == nullptr || rungIn(edit.first) == chosen;
  });
  for (const Rung& rung : ladder->rungs) {
    if (&rung != chosen && !edited) continue;
    for (const auto& [name, most] : rung.watchdogMaxima) {
      lower(name, most);
    }
  }
  return maxima;
}

report::Job Lesson::job(const Values& settings, DeviceKind device, report::Extras extras,
                        report::Edits edits) const {
  report::Job job{
      id,     recipe,          resolve(parameters, settings, device), simulatedWatchdogMs, 0,
      extras, std::move(edits)};
  job.revision = revision;
  // Even with no edits, since a caller may add them to the job.
  job.checkValues = sizesToCheck(parameters, settings, device);
  if (device == DeviceKind::Gpu) {
    job.trialValues = resolve(parameters, settings, DeviceKind::Simulator);
    Values held = settings;
    for (const auto& [name, most] : watchdogMaxima(job.values, job.edits)) {
      if (job.values.at(name) > most) held[name] = most;
    }
    if (held != settings) job.watchdogValues = resolve(parameters, held, device);
  }
  for (const LongLaunch& launch : longLaunches) {
    if (!holds(launch.when, job.values)) continue;
    job.longestLaunchMs =
        std::max(job.longestLaunchMs, std::get<std::int64_t>(job.values.at(launch.parameter)));
  }
  return job;
}

report::Job Lesson::timedJob(const Values& settings, DeviceKind device, report::Extras extras,
                             report::Edits edits) const {
  report::Job timed = job(settings, device, extras, std::move(edits));
  Values chosen = chosenValues(parameters, settings, device);
  if (chosen != timed.values) timed.sampledValues = std::move(chosen);
  return timed;
}

std::vector<report::Job> Lesson::jobs(const SweepPlan& plan, DeviceKind device,
                                      report::Extras extras, const report::Edits& edits) const {
  std::vector<report::Job> all;
  Values settings = plan.settings;
  for (const Value& value : plan.values.empty()
                                ? findParameter(parameters, plan.parameter).sweepValues(device)
                                : plan.values) {
    settings[plan.parameter] = value;
    all.push_back(timedJob(settings, device, extras, edits));
  }
  return all;
}

LessonText readLessonText(const Lesson& lesson, wording::Strings application,
                          std::string_view language) {
  if (lesson.isAssignment) return {std::vector<StepText>(1), std::move(application)};
  LessonText text{{}, std::move(application)};
  const std::vector<Path> strings = wording::filesByLanguage(lesson.folder, language, ".toml");
  for (const Path& file : std::views::reverse(strings)) {
    if (exists(file)) text.strings.add(file);
  }
  const Path prose = wording::filesByLanguage(lesson.folder, language, ".md").front();
  text.steps = readSteps(prose, lesson.parameters);
  if (text.steps.size() != lesson.steps.size()) {
    // The first step too many, or else the last one.
    const int line = text.steps.empty()
                         ? 1
                         : text.steps[std::min(lesson.steps.size(), text.steps.size() - 1)].line;
    throw Problem("text.step_count",
                  {prose, std::to_string(line), std::to_string(text.steps.size()),
                   std::to_string(lesson.steps.size())});
  }
  for (std::size_t index = 0; index < text.steps.size(); ++index) {
    for (Block& block : text.steps[index].blocks) {
      if (auto* button = std::get_if<TryButton>(&block))
        button->experiment.settings.merge(Values(lesson.steps[index].opening.settings));
    }
  }
  return text;
}

}  // namespace warpbook::course
