// warpbook [LESSON | EXERCISE | FILE...]
#include <algorithm>

#include "base/problem.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "devices/devices.hpp"

#ifdef WARPBOOK_GUI
#include "ui/window.hpp"
#endif

namespace warpbook::cli {
namespace {

using course::kPlayground;

// Null if the id is not an exercise's. Throws Problem for one that is broken.
const course::Exercise* exerciseNamed(const course::Course& course, const std::string& id) {
  bool known = std::ranges::count(course.brokenParts, id, &course::Course::Broken::id) > 0;
  for (const course::Lesson& lesson : course.lessons) {
    if (lesson.id == id && !lesson.isAssignment) return nullptr;
    known = known || std::ranges::count(lesson.exercises, id, &course::Exercise::id) > 0;
  }
  return known ? &course.findExercise(id) : nullptr;
}

// From 1; 0 if none is named. Throws Problem.
int stepNamed(const course::Lesson& lesson, const std::string& name) {
  if (name.empty() || name == "0") return 0;
  for (int number = 1; number <= std::ssize(lesson.steps); ++number) {
    if (name == std::to_string(number) || name == lesson.steps[number - 1].id) return number;
  }
  throw Problem("usage.no_such_step", {lesson.id, std::to_string(lesson.steps.size())});
}

// With no window to be had, the lessons still run.
ExitCode runInTerminal(Context context, const Problem& why) {
  Arguments& arguments = context.arguments;
  if (!arguments.screenshot.empty()) throw Problem(why.phrase());
  complain(context.say(why.phrase()));
  if (!arguments.program.files.empty()) {
    complain(context.say("window.checking_instead"));
    if (!arguments.device.starts_with("sim")) arguments.device = "sim";
    return checkProgram(context);
  }
  if (arguments.lesson == kPlayground) return CouldNotRun;
  if (exerciseNamed(context.readCourse(), arguments.lesson) != nullptr) {
    complain(context.say("practice.judging_instead", arguments.lesson));
    arguments.exercise.id = arguments.lesson;
    arguments.device = "sim";
    return judgeExercise(context);
  }
  arguments.all = arguments.lesson.empty();
  complain(context.say("window.running_instead", arguments.all ? "--all" : arguments.lesson));
  return runLessons(context);
}

}  // namespace

ExitCode openWindow(const Context& context) {
  const Arguments& arguments = context.arguments;
  const course::Course course = context.readCourse();
  const bool playground = !arguments.program.files.empty() || arguments.lesson == kPlayground;
  if (!arguments.lesson.empty() && !arguments.program.files.empty())
    throw Problem("program.not_source", {arguments.lesson});
  const course::Exercise* exercise = exerciseNamed(course, arguments.lesson);
  std::string lessonId = playground ? "" : arguments.lesson;
  if (exercise != nullptr) lessonId = exercise->lesson;
  if (lessonId.empty() && !arguments.settings.empty()) throw Problem("usage.set_needs_lesson");
  if (course.lessons.empty()) throw Problem(course.broken.front().problem);
  const bool isAssignment = exercise != nullptr && exercise->lesson == exercise->id;
  const course::Lesson& lesson =
      lessonId.empty() || isAssignment ? course.lessons.front() : course.find(lessonId);
  [[maybe_unused]] const int step = stepNamed(lesson, arguments.step);
#ifdef WARPBOOK_GUI
  // The window looks for a GPU by itself, unless a mistake here should stop it from opening.
  course::DeviceKind device = course::DeviceKind::Gpu;
  if (!context.remote && (arguments.device != "auto" || !arguments.settings.empty())) {
    device = devices::chooseDevice(arguments.device, context.layout).device.kind;
  }
  const session::Options start{
      .lesson = lessonId,
      .exercise = exercise != nullptr ? exercise->id : "",
      .step = isAssignment ? 0 : step,
      .settings = course::parseSettings(lesson.parameters, arguments.settings, device),
      .view = arguments.view,
      .device = arguments.device,
      .playground = playground,
      .program = arguments.program,
      .language = arguments.languageChosen ? arguments.language : "",
      .theme = arguments.theme,
      .careful = arguments.careful,
      .present = arguments.present,
      .allTools = arguments.allTools,
      .revealsAll = arguments.reveal,
      .isForScreenshot = !arguments.screenshot.empty(),
  };
  const ui::WindowOptions options{start,           context.remote.get(), arguments.timeLimit,
                                  arguments.width, arguments.height,     arguments.screenshot};
  try {
    ui::runWindow(context.layout, course, options);
    return Pass;
  } catch (const ui::NoDisplay& why) {
    return runInTerminal(context, why);
  }
#else
  return runInTerminal(context, Problem("window.not_built"));
#endif
}

}  // namespace warpbook::cli
