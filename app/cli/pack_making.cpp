// warpbook pack new --from | handout | gradescope
#include "classroom/pack_making/pack_making.hpp"

#include <algorithm>

#include "archives/archives.hpp"
#include "base/problem.hpp"
#include "base/words.hpp"
#include "classroom/class_marks/spreadsheet.hpp"
#include "classroom/class_marks/submissions.hpp"
#include "cli/commands.hpp"
#include "cli/print_program.hpp"
#include "cli/terminal.hpp"
#include "course/pack.hpp"
#include "text/source_text.hpp"

namespace warpbook::cli {
namespace {

// Nothing is made of a pack that has a mistake, since a part of it would be missing.
course::Course courseWithPack(const Path& pack, const Context& context) {
  course::Course course = course::Course::read(context.layout.share(), {pack});
  for (const course::Course::Broken& broken : course.allBroken()) {
    if (broken.isOfPack) throw Problem(broken.problem);
  }
  return course;
}

std::vector<const course::Exercise*> exercisesOfPack(const course::Course& course) {
  std::vector<const course::Exercise*> exercises;
  for (const course::Lesson& lesson : course.lessons) {
    for (const course::Exercise& exercise : lesson.exercises) {
      if (exercise.isOfPack) exercises.push_back(&exercise);
    }
  }
  return exercises;
}

}  // namespace

ExitCode newAssignment(const Context& context) {
  const Arguments& arguments = context.arguments;
  const AssignmentArguments& more = arguments.assignment;
  std::error_code ignored;
  if (const Path folder = arguments.folder; exists(folder, ignored) && !is_empty(folder, ignored))
    throw Problem("file.folder_taken", {folder});
  const course::Course builtIn = course::Course::read(context.layout.share());
  pack_making::NewAssignment made = pack_making::assignmentFrom(
      {arguments.program, more.input, {more.data.begin(), more.data.end()}, more.output}, builtIn,
      context.judgingSetup());
  if (const std::optional<report::Report>& run = made.failedRun) {
    complainOfError(*run, context.say, run->program->sources);
    const PrintingAside aside;
    printToolOutput(run->output + run->program->otherOutput, 2);
    throw Problem("assignment.program_fails", {arguments.program.files.front()});
  }
  writeNewFolder(arguments.folder, made.files);
  const std::string folder = joinWords({arguments.folder});
  printParagraph(context.say("assignment.created", Path(arguments.folder) / "exercises" / made.id),
                 0);
  for (const report::Phrase& note : made.notes) {
    printParagraph(context.say(note), 0);
  }
  printParagraph(context.say("assignment.next"), 0);
  printLine("  warpbook pack check " + folder);
  printLine("  warpbook pack handout " + folder + " handout");
  return Pass;
}

ExitCode writeHandout(const Context& context) {
  const Arguments& arguments = context.arguments;
  const Path pack = course::findPack(arguments.folder);
  const course::Course course = courseWithPack(pack, context);
  archives::writeFolderOrZip(arguments.out,
                             pack_making::handoutOf(pack, course, context.judgingSetup()));
  printParagraph(context.say("assignment.handout_written", arguments.out), 0);
  const std::string folder = joinWords({archives::withoutArchiveEnding(arguments.out)});
  for (const course::Exercise* exercise : exercisesOfPack(course)) {
    printLine("  warpbook " + exercise->id + " --pack " + folder);
  }
  return Pass;
}

ExitCode writeAutograder(const Context& context) {
  const Arguments& arguments = context.arguments;
  if (endingOf(arguments.out) != ".zip") throw Problem("assignment.needs_zip", {arguments.out});
  const Path pack = course::findPack(arguments.folder);
  const course::Course course = courseWithPack(pack, context);
  const std::vector<const course::Exercise*> exercises =
      arguments.grade.exercises.empty()
          ? exercisesOfPack(course)
          : class_marks::exercisesSet(course, arguments.grade.exercises);
  if (exercises.empty()) throw Problem("assignment.no_exercises", {arguments.folder});
  std::vector<std::string> ids;
  double points = 0;
  for (const course::Exercise* exercise : exercises) {
    if (exercise->isHandout) throw Problem("grade.is_handout", {exercise->id, arguments.folder});
    if (exercise->hasTimedGoal()) complain(context.say("grade.times_left_out", exercise->id));
    ids.push_back(exercise->id);
    points += exercise->points.total();
  }
  std::vector<std::string> options = {"--exercises", join(ids, ","),
                                      "--seed",      std::to_string(arguments.grade.seed),
                                      "--lang",      arguments.language};
  if (arguments.grade.allOrNothing) options.emplace_back("--all-or-nothing");
  if (!arguments.encoding.empty()) append(options, {"--encoding", arguments.encoding});
  archives::writeZip(arguments.out, pack_making::autograderOf(context.layout, pack, options));
  printParagraph(context.say("assignment.autograder_written", arguments.out, join(ids, ", "),
                             class_marks::pointsAsText(points)),
                 0);
  return Pass;
}

}  // namespace warpbook::cli
