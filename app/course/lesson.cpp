#include "course/lesson.hpp"

#include <algorithm>
#include <ranges>

#include "base/problem.hpp"
#include "course/markdown.hpp"

namespace warpbook::course {

const std::string& Lesson::title(std::string_view language) const {
  return titleIn(titles, language);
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

report::Job Lesson::job(const Values& settings, DeviceKind device, report::Extras extras) const {
  report::Job job{id, recipe, resolve(parameters, settings, device), simulatedWatchdogMs,
                  0,  extras};
  job.revision = revision;
  if (device == DeviceKind::Gpu) {
    job.trialValues = resolve(parameters, settings, DeviceKind::Simulator);
    Values held = settings;
    for (const Parameter& parameter : parameters) {
      const std::optional<Value>& most = parameter.watchdogMaximum;
      if (most && job.values.at(parameter.name) > *most) held[parameter.name] = *most;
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

std::vector<report::Job> Lesson::jobs(const SweepPlan& plan, DeviceKind device,
                                      report::Extras extras) const {
  std::vector<report::Job> all;
  Values settings = plan.settings;
  for (const Value& value : plan.values.empty()
                                ? findParameter(parameters, plan.parameter).sweepValues(device)
                                : plan.values) {
    settings[plan.parameter] = value;
    all.push_back(job(settings, device, extras));
  }
  return all;
}

LessonText readLessonText(const Lesson& lesson, Strings application, std::string_view language) {
  LessonText text{{}, std::move(application)};
  const std::vector<Path> strings = filesByLanguage(lesson.folder, language, ".toml");
  for (const Path& file : std::views::reverse(strings)) {
    if (exists(file)) text.strings.add(file);
  }
  const Path prose = filesByLanguage(lesson.folder, language, ".md").front();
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
  return text;
}

}  // namespace warpbook::course
