// warpbook export LESSON|answers FOLDER
#include "base/problem.hpp"
#include "base/words.hpp"
#include "classroom/exporter/exporter.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace warpbook::cli {

ExitCode exportFolder(const Context& context) {
  const Arguments& arguments = context.arguments;
  const course::Course course = context.readCourse();
  const Path folder = arguments.folder;
  if (arguments.lesson != course::kAnswers) {
    const course::Lesson& lesson = course.find(arguments.lesson);
    const report::Values settings =
        course::parseSettings(lesson.parameters, arguments.settings, report::DeviceKind::Gpu);
    exporter::writeProgram(context.layout, {lesson, settings, {}, arguments.language}, folder);
    printLine(context.say("export.program_written", folder));
    printLine("  sh " + joinWords({folder / "build.sh"}) + " && " + joinWords({folder / "lesson"}));
    return Pass;
  }
  if (!arguments.settings.empty()) throw Problem("usage.set_needs_lesson");
  // Or else the answers to its exercises would be left out unseen.
  if (!course.broken.empty()) complain(context.say(course.broken.front().problem));
  std::vector<const course::Lesson*> lessons;
  lessons.reserve(course.lessons.size());
  for (const course::Lesson& lesson : course.lessons) {
    lessons.push_back(&lesson);
    for (const course::Exercise& exercise : lesson.exercises) {
      context.remarkOnLostWork(exercise);
    }
  }
  const std::vector<std::string> ids = exporter::writeAnswers(lessons, folder);
  printLine(context.say("export.answers_written", std::to_string(ids.size()), folder));
  printParagraph(join(ids, ", "), 2);
  return Pass;
}

}  // namespace warpbook::cli
