#include "cli/arguments.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "course/strings.hpp"
#include "runner/compiler_flags.hpp"
#include "runner/source_text.hpp"

namespace warpbook::cli {
namespace {

constexpr int kSmallestWidth = 1024;
constexpr int kSmallestHeight = 600;
constexpr int kLargestSide = 8192;
constexpr double kLongestTimeLimit = 86'400;

void parseSize(const std::string& text, Arguments& arguments) {
  std::istringstream stream(text);
  char cross = 0;
  stream >> arguments.width >> cross >> arguments.height;
  if (stream.fail() || !stream.eof() || cross != 'x' || arguments.width < kSmallestWidth ||
      arguments.height < kSmallestHeight ||
      std::max(arguments.width, arguments.height) > kLargestSide) {
    throw CLI::ValidationError(
        "--size",
        "\"" + text + "\" is not a size from 1024x600 to 8192x8192. Try --size 1366x768.");
  }
}

void parseTimeLimit(const std::string& text, Arguments& arguments) {
  std::istringstream stream(text);
  double seconds = 0;
  stream >> seconds;
  if (stream.fail() || !stream.eof() || seconds < 0.001 || seconds > kLongestTimeLimit) {
    throw CLI::ValidationError(
        "--time-limit",
        "\"" + text + "\" is not a number of seconds from 0.001 to 86400. Try --time-limit 30.");
  }
  arguments.timeLimit = runner::Milliseconds(std::llround(1000 * seconds));
}

void addDeviceOptions(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--device", arguments.device,
                  "auto (the best GPU, else the simulator), gpu, gpu:N or sim")
      ->type_name("DEVICE");
  command.add_option("--lang", arguments.language, "The language of the text")
      ->check(CLI::IsMember(
          std::vector<std::string>(course::kLanguages.begin(), course::kLanguages.end())))
      ->type_name("");
}

void addTimeLimit(CLI::App& command, Arguments& arguments, const std::string& usually) {
  command
      .add_option_function<std::string>(
          "--time-limit", [&](const auto& text) { parseTimeLimit(text, arguments); },
          "Ends a run that takes longer; compiling does not count (default " + usually + ")")
      ->type_name("SECONDS");
}

void addProgramOptions(CLI::App& command, Arguments& arguments) {
  command.add_option("files", arguments.program.files, "The program's .cu and .cpp files")
      ->type_name("FILE")
      ->take_all();
  addTimeLimit(command, arguments, "none");
  command.footer(
      "Flags are written as for nvcc: -I FOLDER, -DNAME=VALUE, -std=c++20, -rdc=true, -O2, -lm.\n"
      "Whatever follows -- goes to the program: warpbook " +
      command.get_name() + " sum.cu -- 1000");
}

// nvcc's flags and the program's own arguments follow other rules than Warpbook's options, so they
// are taken out first. So are the files for the window, which otherwise takes a lesson.
std::vector<std::string> takeProgram(const CLI::App& app, std::vector<std::string> words,
                                     report::ProgramJob& program) {
  const auto end = std::ranges::find(words, "--");
  const auto command = std::find_if(words.begin(), end, [&](const std::string& word) {
    return !app.get_subcommands([&](const CLI::App* each) { return each->check_name(word); })
                .empty();
  });
  // The value of an option, such as --set NAME=VALUE, is none.
  const auto isFile = [](const std::string& word) {
    return runner::isSourceName(word) &&
           (word.find('=') == std::string::npos || access(word.c_str(), F_OK) == 0);
  };
  const bool forWindow = command == end && std::any_of(words.begin(), end, isFile);
  if (!forWindow && (command == end || (*command != "exec" && *command != "check"))) return words;

  std::vector<std::string> ours;
  for (auto word = words.begin(); word != end; ++word) {
    const bool last = word + 1 == end;
    const int length = runner::wordsInFlag(*word, last ? "" : word[1]);
    const bool likeAFlag = word->size() > 1 && word->front() == '-' && *word != "-h" &&
                           std::isalpha(static_cast<unsigned char>((*word)[1])) != 0;
    if (length > 0 || likeAFlag) {
      program.flags.push_back(*word);
      if (length == 2 && !last) program.flags.push_back(*++word);
    } else {
      (forWindow && isFile(*word) ? program.files : ours).push_back(*word);
    }
  }
  if (end != words.end()) program.arguments.assign(end + 1, words.end());
  return ours;
}

void addRunOptions(CLI::App& command, Arguments& arguments) {
  command.add_option("lesson", arguments.lesson, "A lesson's id, as `warpbook list` shows it")
      ->type_name("");
  command
      .add_option_function<std::vector<std::string>>(
          "--set",
          [&](const auto& more) {
            arguments.settings.insert(arguments.settings.end(), more.begin(), more.end());
          },
          "Sets a parameter; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  addTimeLimit(command, arguments, "10");
  command.add_flag("--careful", arguments.careful,
                   "Times kernels with a flushed L2, until the noise settles");
}

void addExerciseOptions(CLI::App& command, Arguments& arguments) {
  ExerciseArguments& exercise = arguments.exercise;
  command.add_option("id", exercise.id, "An exercise's id, as `warpbook list` shows it")
      ->type_name("");
  const std::vector<CLI::Option*> modes = {
      command.add_option("--file", exercise.file, "Judges this file")->type_name("FILE"),
      command.add_flag("--starter", exercise.starter, "Judges the starter"),
      command.add_flag("--solution", exercise.solution, "Shows, explains and judges the solution"),
      command.add_flag("--start", exercise.start, "Shows the task, and the file to work in")
          ->excludes("--json"),
      command.add_option("--hint", exercise.hint, "Shows a hint, from 1")
          ->type_name("N")
          ->excludes("--json")};
  for (auto mode = modes.begin(); mode != modes.end(); ++mode) {
    std::for_each(modes.begin(), mode, [&](CLI::Option* other) { (*mode)->excludes(other); });
  }
  addTimeLimit(command, arguments, "60");
}

}  // namespace

std::optional<Arguments> parseArguments(int count, char** words, ExitCode& exitCode) {
  Arguments arguments;
  CLI::App app(
      "Warpbook, a workbook for learning CUDA. With no command, it opens the window: on a lesson, "
      "or on .cu files in the Playground.",
      "warpbook");
  app.set_version_flag("--version", "warpbook " WARPBOOK_VERSION);
  app.require_subcommand(0, 1);
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  addRunOptions(app, arguments);
  addDeviceOptions(app, arguments);
  app.add_option_function<std::string>(
         "--size", [&](const auto& text) { parseSize(text, arguments); }, "The window's size")
      ->type_name("WxH");
  app.add_option("--screenshot", arguments.screenshot,
                 "Saves the page once its first result is drawn, then exits")
      ->type_name("FILE.png");

  app.add_option("--step", arguments.step, "Opens the lesson at this step")->type_name("N");
  app.add_option("--theme", arguments.theme, "The colours")
      ->check(CLI::IsMember({"light", "dark"}))
      ->type_name("");

  app.add_option("--view", arguments.view, "What to show of the result")
      ->check(CLI::IsMember({"picture", "steps", "sweep", "occupancy", "xray"}))
      ->type_name("");
  app.add_flag("--present", arguments.present, "Opens in Present mode");

  const auto addCommand = [&](const char* name, const char* description, CommandName which) {
    CLI::App* command = app.add_subcommand(name, description);
    command->callback([&arguments, which] { arguments.command = which; });
    addDeviceOptions(*command, arguments);
    command->add_flag("--json", arguments.json, "Prints JSON");
    return command;
  };
  addCommand("list", "Lists the lessons, their parameters and their exercises", CommandName::List);
  CLI::App* run = addCommand("run", "Runs a lesson in the terminal", CommandName::Run);
  addRunOptions(*run, arguments);
  run->add_flag("--all", arguments.all, "Runs every lesson at its defaults");
  CLI::App* sweep =
      addCommand("sweep", "Runs a lesson once for each value of a parameter", CommandName::Sweep);
  addRunOptions(*sweep, arguments);
  sweep
      ->add_option("--over", arguments.over,
                   "The parameter, with its values or else the slider's own")
      ->type_name("NAME[=V1,V2,...]");
  for (CLI::App* command : {run, sweep}) {
    command->add_flag("--csv", arguments.csv, "Prints a header, and a row for each run")
        ->excludes("--json");
  }
  addRunOptions(*addCommand("ladder", "Times and counts every rung of a lesson's ladder",
                            CommandName::Ladder),
                arguments);
  CLI::App* record =
      addCommand("record", "Records a lesson's sweeps on a GPU, for readers who have none",
                 CommandName::Record);
  addRunOptions(*record, arguments);
  record->remove_option(record->get_option("--set"));
  record->remove_option(record->get_option("--json"));
  record->add_flag("--all", arguments.all, "Records every lesson");
  record->add_option("--out", arguments.out, "Where to write, if not to assets/recordings")
      ->type_name("FOLDER");
  addProgramOptions(*addCommand("exec", "Builds and runs a CUDA program", CommandName::Exec),
                    arguments);
  addProgramOptions(
      *addCommand("check", "Runs a CUDA program on the simulator and names its mistakes",
                  CommandName::Check),
      arguments);
  addExerciseOptions(
      *addCommand("exercise", "Judges an answer to an exercise: by default, your saved work",
                  CommandName::Exercise),
      arguments);
  addCommand("doctor", "Says what was found, and how to mend what was not", CommandName::Doctor);

  try {
    std::vector<std::string> ours = takeProgram(app, {words + 1, words + count}, arguments.program);
    std::ranges::reverse(ours);  // as CLI11 wants them
    app.parse(ours);
    return arguments;
  } catch (const CLI::ParseError& error) {
    exitCode = app.exit(error) == 0 ? Pass : CouldNotRun;
    return std::nullopt;
  }
}

}  // namespace warpbook::cli
