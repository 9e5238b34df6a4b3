// warpbook exercise ID [--file F | --starter | --solution | --start | --hint N]
#include <algorithm>

#include "base/problem.hpp"
#include "base/words.hpp"
#include "classroom/answer_check/json.hpp"
#include "classroom/program_check/program_judge.hpp"
#include "cli/commands.hpp"
#include "cli/print_exercise.hpp"
#include "cli/print_program.hpp"
#include "cli/print_prose.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "devices/devices.hpp"
#include "text/source_text.hpp"

namespace warpbook::cli {
namespace {

struct Answer {
  Path file;
  std::string name;        // what the report calls it
  bool unstarted = false;  // the starter stands in for saved work
};

Answer answerAskedFor(const course::Exercise& exercise, const ExerciseArguments& arguments) {
  const auto ofTheCourse = [&](const Path& file, bool unstarted) {
    return Answer{file, file.lexically_relative(exercise.root), unstarted};
  };
  if (arguments.file) return {*arguments.file, *arguments.file};
  if (arguments.solution && exercise.isHandout)
    throw Problem("exercise.no_solution", {exercise.id});
  if (arguments.solution) return ofTheCourse(exercise.solution, false);
  if (arguments.starter) return ofTheCourse(exercise.starter.file, false);
  const Path saved = exercise.savedWork();
  return exists(saved) ? Answer{saved, saved} : ofTheCourse(exercise.starter.file, true);
}

// As a command line must name it.
std::string wordsFor(const course::Exercise& exercise, const Arguments& arguments) {
  std::vector<std::string> words = {exercise.id};
  for (const std::string& pack : arguments.packs) {
    append(words, {"--pack", pack});
  }
  return joinWords(words);
}

void printProgramsFiles(const course::Exercise& exercise, const wording::Strings& say) {
  if (!exercise.program) return;
  std::vector<Path> files = exercise.program->cases.front().files;
  for (const report::SourceFile& given : exercise.program->given) {
    files.push_back(exercise.folder / given.name);
  }
  if (!files.empty()) printLine(say("exercise.its_files"));
  for (const Path& file : files) {
    printLine("  " + file.string());
  }
}

ExitCode startExercise(const course::Exercise& exercise, const Context& context) {
  const std::string& language = context.arguments.language;
  const Path saved = exercise.savedWork();
  const bool fresh = !exists(saved);
  if (fresh) {
    createFolder(saved.parent_path());
    writeAtomically(saved, readSavedText(exercise.starter.file).bytes);
  }
  printTitle(exercise, language, context.say);
  printProse(course::readExerciseText(exercise, language).task);
  printLine();
  printLine(context.say(fresh ? "exercise.starter_saved" : "exercise.work_kept"));
  printLine("  " + saved.string());
  printProgramsFiles(exercise, context.say);
  printParagraph(context.say("exercise.then_judge", wordsFor(exercise, context.arguments)), 0);
  return Pass;
}

ExitCode showHint(const course::Exercise& exercise, int number, const Context& context) {
  const auto hints = course::readExerciseText(exercise, context.arguments.language).hints;
  const std::string count = std::to_string(hints.size());
  if (hints.empty()) throw Problem("exercise.no_hints", {exercise.id});
  if (number < 1 || number > std::ssize(hints))
    throw Problem("exercise.no_such_hint", {exercise.id, count});
  printLine(context.say("exercise.hint_of", std::to_string(number), count));
  printProse(hints[number - 1]);
  return Pass;
}

answer_check::Judgement judgeProgram(const course::Exercise& exercise, const std::string& answer,
                                     const Context& context) {
  program_check::Setup setup = context.judgingSetup();
  if (exercise.hasTimedGoal()) {
    const report::Device device = context.chooseDevice().device;
    if (device.kind == report::DeviceKind::Gpu) setup.gpu = device;
  }
  StatusLine line;
  setup.watcher = [&](const process::Activity& activity) {
    if (activity.isNoticeable()) line.show(context.say(activity.describe()));
    return true;
  };
  answer_check::Judgement judgement =
      program_check::judgeProgram(exercise, answer, answer_check::kPracticeSeed, setup);
  line.show("");
  return judgement;
}

answer_check::Judgement judgeKernel(const course::Exercise& exercise, const std::string& answer,
                                    const Context& context) {
  runner::Runner runner(context.layout,
                        context.arguments.timeLimit.value_or(answer_check::kTimeLimit));
  return answer_check::conclude(
      exercise, runWithStatus(runner, answer_check::jobFor(exercise, answer),
                              devices::simulatorDevice(context.layout), context.say));
}

}  // namespace

ExitCode judgeExercise(const Context& context) {
  const Arguments& arguments = context.arguments;
  const wording::Strings& say = context.say;
  if (arguments.exercise.id.empty()) throw Problem("exercise.which");
  const course::Course course = context.readCourse();
  const course::Exercise& exercise = course.findExercise(arguments.exercise.id);
  if (!exercise.hasTimedGoal()) context.requireJudgingDevice();
  const ExerciseArguments& asked = arguments.exercise;
  if (!asked.file && !asked.starter && !asked.solution && !asked.hint)
    context.remarkOnLostWork(exercise);
  if (arguments.exercise.start) return startExercise(exercise, context);
  if (arguments.exercise.hint) return showHint(exercise, *arguments.exercise.hint, context);

  if (!exercise.hasTimedGoal()) context.remarkOnVia();
  const Answer answer = answerAskedFor(exercise, arguments.exercise);
  const report::SourceFile source{answer.name, readSource(answer.file)};
  answer_check::checkSize(exercise, source.name, source.text);
  answer_check::Judgement judgement = exercise.program
                                          ? judgeProgram(exercise, source.text, context)
                                          : judgeKernel(exercise, source.text, context);
  answer_check::renameAnswer(exercise, source.name, judgement.report);

  const ExitCode status = exitCodeOf(judgement.report);
  context.remarkOnEncodings();
  if (arguments.json) {
    addEncodingNote(judgement.report);
    printLine(answer_check::toJson(exercise, judgement, say));
  } else if (status != CouldNotRun) {
    printTitle(exercise, arguments.language, say);
    if (arguments.exercise.solution) printSolution(exercise, source.text, arguments.language);
    printJudgement(judgement, source, say);
    const bool hasHints = !course::readExerciseText(exercise, arguments.language).hints.empty();
    if (status == Fail && !arguments.exercise.solution && (answer.unstarted || hasHints)) {
      printLine();
      printParagraph(say(answer.unstarted ? "exercise.unstarted" : "exercise.stuck",
                         wordsFor(exercise, arguments)),
                     0);
    }
  }
  if (status == CouldNotRun) complainOfError(judgement.report, say, {source});
  return status;
}

}  // namespace warpbook::cli
