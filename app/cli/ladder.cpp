// warpbook ladder LESSON
#include <algorithm>

#include "base/problem.hpp"
#include "cli/commands.hpp"
#include "cli/print_report.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "course/ascent_figures.hpp"
#include "course/recording.hpp"
#include "course/summary.hpp"
#include "report/codec.hpp"
#include "report/json.hpp"
#include "runner/devices.hpp"

namespace warpbook::cli {
namespace {

using course::Leg;
using report::codec::Json;

const course::Lesson& ladderAskedFor(const course::Course& course, const std::string& id) {
  if (!id.empty() && course.find(id).ladder) return course.find(id);
  std::vector<std::string> ladders;
  for (const course::Lesson& lesson : course.lessons) {
    if (lesson.ladder) ladders.push_back(lesson.id);
  }
  throw Problem("ladder.usage", {join(ladders, ", ")});
}

// Measured and recorded times have different keys, so that a script cannot take one for the other.
Json toJson(const course::Ascent& ascent, const std::optional<report::Recording>& recording) {
  const report::Device& device = ascent.plan().device;
  const bool onGpu = device.kind == report::DeviceKind::Gpu;
  Json json = {{"format", report::kReportFormat},
               {"verdict", ascent.mishap() == nullptr ? "PASS" : "FAIL"},
               {"lesson", ascent.lesson().id},
               {"device", {{"kind", onGpu ? "gpu" : "simulator"}, {"name", device.name}}},
               {"measured", nullptr},
               {"recorded", nullptr}};
  if (const auto climb = ascent.climb()) json["measured"] = Json::parse(report::encode(*climb));
  if (const report::Climb* climb = ascent.standIn(recording)) {
    json["recorded"] = {{"card", recording->card}, {"date", recording->date}};
    json["recorded"].update(Json::parse(report::encode(*climb)));
  }
  for (const course::Rung& rung : ascent.lesson().ladder->rungs) {
    const report::Report& counted = *ascent.reportOf(Leg::Kind::Count, &rung);
    Json entry = {{"name", rung.name}, {"verdict", counted.passed() ? "PASS" : "FAIL"}};
    for (const std::string& name : report::countNames()) {
      entry["counts"][name] = countOf(totalOf(counted.launches), name);
    }
    json["counted"].push_back(entry);
  }
  return json;
}

void print(const course::Ascent& ascent, const std::optional<report::Recording>& recording,
           const course::Strings& say) {
  const std::vector<course::Rung>& rungs = ascent.lesson().ladder->rungs;
  const auto figuresAt = [&](const course::Rung& rung) {
    return figuresOf(ascent, rung, recording, say);
  };
  const report::Figure times = figuresAt(rungs.back()).front();
  printFigures({.device = ascent.plan().device, .figures = {times}}, say);
  if (times.deviceTime) printParagraph(replaced(say(times.caption), "`", ""), 2);
  const report::Report* library = ascent.reportOf(Leg::Kind::Library);
  if (library != nullptr && library->error) printParagraph(say(library->error->explanation), 2);
  for (const course::Rung& rung : rungs) {
    const report::Figure gain = figuresAt(rung).at(1);
    printLine();
    printParagraph(replaced(say(gain.title) + " " + say(gain.caption), "`", ""), 0);
    printRows(rowsOf(gain.shape, say), 2);
  }
  printLine();
}

}  // namespace

course::Ascent runAscent(runner::Runner& runner, const course::Lesson& lesson,
                         const course::Values& settings, const report::Device& device,
                         const Context& context) {
  course::Ascent ascent(lesson);
  ascent.follow(
      {settings, {}, device, runner::simulatorDevice(context.layout), context.arguments.careful});
  for (std::size_t done = 0; const Leg* leg = ascent.next(); ++done) {
    const std::string place = context.say("sweep.progress", std::to_string(done + 1),
                                          std::to_string(ascent.legs().size()));
    report::Report report = runWithStatus(runner, leg->job, leg->device, context.say, place + " ");
    if (report.error && report.error->couldNotRun && report.error->name != course::kNoLibrary)
      throw Problem(report.error->explanation);
    ascent.receive(leg->job, leg->device, std::move(report));
  }
  return ascent;
}

ExitCode climbLadder(const Context& context) {
  const Arguments& arguments = context.arguments;
  const course::Course course = context.readCourse();
  const course::Lesson& lesson = ladderAskedFor(course, arguments.lesson);
  const course::Strings say =
      course::readLessonText(lesson, context.say, arguments.language).strings;
  const report::Device device = context.chooseDevice().device;
  const course::Values settings =
      course::parseSettings(lesson.parameters, arguments.settings, device.kind);
  runner::Runner runner = context.newRunner();
  const course::Ascent ascent = runAscent(runner, lesson, settings, device, context);
  const std::optional<report::Recording> recording = course::readRecording(lesson);

  const Leg* mishap = ascent.mishap();
  if (arguments.json) {
    printLine(report::codec::dump(toJson(ascent, recording), 2));
    return mishap == nullptr ? Pass : Fail;
  }
  printLine(lesson.title(arguments.language) + "  " + course::describe(device, say));
  print(ascent, recording, say);
  if (mishap != nullptr) printReport(*mishap->report, lesson.title(arguments.language), say);
  if (mishap == nullptr) printVerdict(true, "");
  return mishap == nullptr ? Pass : Fail;
}

}  // namespace warpbook::cli
