// warpbook run LESSON | --all
#include <algorithm>
#include <cstdio>

#include "base/problem.hpp"
#include "cli/commands.hpp"
#include "cli/print_report.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "course/recording.hpp"
#include "report/json.hpp"
#include "text/source_text.hpp"
#include "wording/summary.hpp"

namespace warpbook::cli {

ExitCode exitCodeOf(const report::Report& report) {
  if (report.error && report.error->couldNotRun) return CouldNotRun;
  return report.passed() ? Pass : Fail;
}

std::vector<course::Lesson> lessonsAskedFor(const course::Course& course,
                                            const Arguments& arguments) {
  if (arguments.all == !arguments.lesson.empty()) throw Problem("usage.lesson_or_all");
  if (arguments.all && !arguments.settings.empty()) throw Problem("usage.set_needs_lesson");
  if (isSourceName(arguments.lesson)) throw Problem("usage.file_is_no_lesson", {arguments.lesson});
  std::vector lessons = arguments.all ? course.lessons : std::vector{course.find(arguments.lesson)};
  std::erase_if(lessons, [](const course::Lesson& lesson) { return lesson.isAssignment; });
  return lessons;
}

ExitCode runLessons(const Context& context) {
  const Arguments& arguments = context.arguments;
  const course::Course course = context.readCourse();
  const std::vector<course::Lesson> lessons = lessonsAskedFor(course, arguments);
  if (arguments.all && arguments.csv) throw Problem("sweep.csv_needs_lesson");
  const devices::DeviceChoice choice = context.chooseDevice();

  runner::Runner runner = context.newRunner();
  ExitCode worst = Pass;
  std::vector<std::string> documents;
  Rows verdicts;
  for (const course::Lesson& lesson : lessons) {
    const wording::Strings say =
        course::readLessonText(lesson, context.say, arguments.language).strings;
    const auto settings =
        course::parseSettings(lesson.parameters, arguments.settings, choice.device.kind);
    report::Report report = runWithStatus(
        runner, lesson.timedJob(settings, choice.device.kind, {.careful = arguments.careful}),
        choice.device, say);
    worst = std::max(worst, exitCodeOf(report));
    if (report.device == choice.device) report.deviceReason = choice.reason;
    course::useRecording(course::readRecording(lesson), report);
    if (arguments.csv) {
      std::fputs(report::toCsv({lesson.id, "", {report::Measurement::of(report)}}).c_str(), stdout);
      continue;
    }
    if (arguments.json) {
      addEncodingNote(report);
      documents.push_back(report::toJson(report, say));
      continue;
    }
    printReport(report, lesson.title(arguments.language), say);
    if (arguments.all) printLine("\n" + std::string(100, '-') + "\n");
    std::fflush(stdout);
    verdicts.push_back(
        {report.passed() ? "PASS" : "FAIL", lesson.id, wording::verdictSummary(report, say)});
  }
  if (arguments.json)
    printLine(arguments.all ? "[" + join(documents, ",\n") + "]" : documents.front());
  if (!arguments.all) return worst;

  printRows(verdicts, 0);
  for (const course::Course::Broken& broken : course.broken) {
    complain(context.say(broken.problem));
    worst = CouldNotRun;
  }
  return worst;
}

}  // namespace warpbook::cli
