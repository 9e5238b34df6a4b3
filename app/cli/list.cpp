// warpbook list
#include <utility>

#include "base/numbers.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "report/codec.hpp"

namespace warpbook::cli {
namespace {

using course::DeviceKind;
using report::codec::Json;

Json toJson(const course::Value& value) {
  return std::visit([](const auto& plain) { return Json(plain); }, value);
}

Json toJson(const course::Lesson& lesson, DeviceKind device, const std::string& language) {
  const course::Values defaults = course::chosenValues(lesson.parameters, {}, device);
  Json parameters = Json::array();
  for (const course::Parameter& parameter : lesson.parameters) {
    Json entry = {{"name", parameter.name}, {"default", toJson(defaults.at(parameter.name))}};
    if (parameter.choices.empty()) {
      entry["min"] = parameter.minimum;
      entry["max"] = parameter.maximum(device);
    }
    for (const course::Value& choice : parameter.choices) {
      entry["choices"].push_back(toJson(choice));
    }
    parameters.push_back(entry);
  }
  Json exercises = Json::array();
  for (const course::Exercise& exercise : lesson.exercises) {
    exercises.push_back(exercise.id);
  }
  return {{"id", lesson.id},
          {"title", lesson.title(language)},
          {"chapter", lesson.chapter.empty() ? "" : wording::titleIn(lesson.chapter, language)},
          {"ladder", lesson.ladder.has_value()},
          {"assignment", lesson.isAssignment},
          {"parameters", parameters},
          {"exercises", exercises}};
}

void printLesson(const course::Lesson& lesson, DeviceKind device, const Context& context) {
  const std::string& language = context.arguments.language;
  const wording::Strings say = course::readLessonText(lesson, context.say, language).strings;
  const course::Values defaults = course::chosenValues(lesson.parameters, {}, device);
  printLine(lesson.id + ": " + lesson.title(language));
  Rows rows;
  for (const course::Parameter& parameter : lesson.parameters) {
    const std::vector<std::string> choices = parameter.choiceNames();
    const std::string allowed = choices.empty() ? say("report.range", grouped(parameter.minimum),
                                                      grouped(parameter.maximum(device)))
                                                : join(choices, ", ");
    rows.push_back({parameter.name + "=" + report::toString(defaults.at(parameter.name)),
                    allowed + "\n" + say("help." + parameter.name)});
  }
  printRows(rows, 2);
  Rows exercises;
  for (const course::Exercise& exercise : lesson.exercises) {
    exercises.push_back(
        {exercise.id, say("exercise.kind." + nameOf(exercise.kind)), exercise.title(language)});
  }
  if (!exercises.empty()) printLine("  " + say("exercise.listed"));
  printRows(exercises, 4);
  printLine();
}

}  // namespace

ExitCode listLessons(const Context& context) {
  const course::Course course = context.readCourse();
  const report::Device device = context.chooseDevice().device;
  Json lessons = Json::array();
  wording::Titles chapter;
  for (const course::Lesson& lesson : course.lessons) {
    if (context.arguments.json) {
      lessons.push_back(toJson(lesson, device.kind, context.arguments.language));
      continue;
    }
    if (std::exchange(chapter, lesson.chapter) != lesson.chapter)
      printLine("== " + wording::titleIn(chapter, context.arguments.language) + " ==\n");
    printLesson(lesson, device.kind, context);
  }
  printLine(context.arguments.json ? report::codec::dump(lessons, 2)
                                   : context.say("report.ranges_are_for", device.name));
  ExitCode status = Pass;
  for (const course::Course::Broken& broken : course.allBroken()) {
    complain(context.say(broken.problem));
    status = CouldNotRun;
  }
  return status;
}

}  // namespace warpbook::cli
