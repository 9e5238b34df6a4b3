#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "cli/class_options.hpp"
#include "cli/program_words.hpp"
#include "text/encoding.hpp"
#include "wording/strings.hpp"

namespace warpbook::cli {
namespace {

constexpr int kSmallestWidth = 1024;
constexpr int kSmallestHeight = 600;
constexpr int kLargestSide = 8192;
constexpr double kLongestTimeLimit = 86'400;
constexpr int kMostSeeds = 1000;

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

void addSeconds(CLI::App& command, const std::string& name, std::optional<Milliseconds>& into,
                const std::string& description) {
  const auto parse = [name, &into](const std::string& text) {
    std::istringstream stream(text);
    double seconds = 0;
    stream >> seconds;
    if (stream.fail() || !stream.eof() || seconds < 0.001 || seconds > kLongestTimeLimit) {
      throw CLI::ValidationError(
          name,
          "\"" + text + "\" is not a number of seconds from 0.001 to 86400. Try " + name + " 30.");
    }
    into = Milliseconds(std::llround(1000 * seconds));
  };
  command.add_option_function<std::string>(name, parse, description)->type_name("SECONDS");
}

void addCommonOptions(CLI::App& command, Arguments& arguments) {
  command.add_option("--lang", arguments.language, "The language of the text")
      ->check(CLI::IsMember(
          std::vector<std::string>(wording::kLanguages.begin(), wording::kLanguages.end())))
      ->type_name("");
  command
      .add_option("--encoding", arguments.encoding,
                  "Of files that are not UTF-8 (default: GB18030 in Chinese, else Windows-1252)")
      ->check([](const std::string& name) {
        return isKnownEncoding(name) ? std::string()
                                     : "\"" + name +
                                           "\" is not a known encoding. Try GB18030, Big5 or "
                                           "Windows-1252. `iconv -l` lists them all.";
      })
      ->type_name("NAME");
  addRepeatable(command, "--pack", arguments.packs, "Adds an instructor's own lessons")
      ->type_name("FOLDER");
}

void addDeviceOptions(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--device", arguments.device,
                  "auto (the best GPU, else the simulator), gpu, gpu:N or sim. "
                  "sim:NAME simulates h100, h200, t4, rtx4060 or gtx1650, and sim:FILE a profile")
      ->type_name("DEVICE");
  command
      .add_option_function<std::string>(
          "--via", [&](const auto& text) { arguments.via = text; },
          "Runs on another computer, such as through \"ssh lab-gpu\" or \"srun --gres=gpu:1\"")
      ->type_name("COMMAND");
  addSeconds(command, "--idle-limit", arguments.idleLimit,
             "With --via, gives that computer back after so long with no run (default 300)");
}

void addTimeLimit(CLI::App& command, Arguments& arguments, const std::string& usually) {
  addSeconds(command, "--time-limit", arguments.timeLimit,
             "Ends a run that takes longer; compiling does not count (default " + usually + ")");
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

void addRunOptions(CLI::App& command, Arguments& arguments) {
  command.add_option("lesson", arguments.lesson, "A lesson's id, as `warpbook list` shows it")
      ->type_name("");
  addRepeatable(command, "--set", arguments.settings, "Sets a parameter")->type_name("NAME=VALUE");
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

void addCalibrateOptions(CLI::App& command, Arguments& arguments) {
  addDeviceOptions(command, arguments);
  command.get_option("--device")->description("gpu (the best one, and the default) or gpu:N");
  command.add_option("--out", arguments.out, "Where to write, if not among your own profiles")
      ->type_name("FILE");
  command.add_flag("--force", arguments.force, "Replaces the file if it exists");
  addTimeLimit(command, arguments, "300");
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
  addCommonOptions(app, arguments);
  app.add_option_function<std::string>(
         "--size", [&](const auto& text) { parseSize(text, arguments); }, "The window's size")
      ->type_name("WxH");
  app.add_option("--screenshot", arguments.screenshot,
                 "Saves the page once its first result is drawn, then exits")
      ->type_name("FILE.png");

  app.add_option("--step", arguments.step, "Opens the lesson at this step")->type_name("N|ID");
  app.add_option("--theme", arguments.theme, "The colours")
      ->check(CLI::IsMember({"light", "dark"}))
      ->type_name("");

  app.add_option("--view", arguments.view, "What to show of the result")
      ->check(CLI::IsMember({"picture", "steps", "sweep", "occupancy", "speed", "xray"}))
      ->type_name("");
  app.add_flag("--present", arguments.present, "Opens in Present mode");
  app.add_flag("--all-tools", arguments.allTools, "Shows every control and tab on every step");
  app.add_flag("--reveal", arguments.reveal,
               "Shows each step whole before its question is answered");

  const auto addPlain = [&](CLI::App& to, const char* name, const char* description,
                            CommandName which) {
    CLI::App* command = to.add_subcommand(name, description);
    command->callback([&arguments, which] { arguments.command = which; });
    addCommonOptions(*command, arguments);
    return command;
  };
  const auto addCommand = [&](const char* name, const char* description, CommandName which) {
    CLI::App* command = addPlain(app, name, description, which);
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
  addProgramOptions(*addCommand("profile", "Runs a CUDA program and says where its time goes",
                                CommandName::Profile),
                    arguments);
  addExerciseOptions(
      *addCommand("exercise", "Judges an answer to an exercise: by default, your saved work",
                  CommandName::Exercise),
      arguments);
  CLI::App* grade = addCommand("grade", "Marks a class's answers", CommandName::Grade);
  addGradeOptions(*grade, arguments);
  addTimeLimit(*grade, arguments, "60, or a program's own limit");
  CLI::App* exporting =
      addPlain(app, "export", "Writes a lesson as a program for nvcc, or your answers to hand in",
               CommandName::Export);
  exporting->add_option("what", arguments.lesson, "A lesson's id, or the word answers")
      ->type_name("")
      ->required();
  addFolder(*exporting, arguments, "A new or empty folder. Answers may also go to NAME.zip");
  addRepeatable(*exporting, "--set", arguments.settings, "Gives a parameter another default")
      ->type_name("NAME=VALUE");
  CLI::App* pack =
      app.add_subcommand("pack", "Makes, checks and hands out your own lessons and assignments")
          ->require_subcommand(1);
  addNewPackOptions(
      *addPlain(*pack, "new",
                "Writes a lesson to begin from, or makes an assignment of your program",
                CommandName::NewPack),
      arguments);
  addHandoutOptions(
      *addPlain(*pack, "handout", "Writes what students get: no solution or hidden case",
                CommandName::Handout),
      arguments);
  addAutograderOptions(
      *addPlain(*pack, "gradescope", "Writes Gradescope's autograder zip", CommandName::Gradescope),
      arguments);
  CLI::App* checking = addPlain(*pack, "check", "Tests a pack as the built-in lessons are tested",
                                CommandName::CheckPack);
  addFolder(*checking, arguments, "The pack");
  addDeviceOptions(*checking, arguments);
  addTimeLimit(*checking, arguments, "60");
  checking
      ->add_option("--seeds", arguments.seeds,
                   "Sets of random inputs that each answer is judged on (default: 5)")
      ->check(CLI::Range(1, kMostSeeds))
      ->type_name("N");
  checking->add_flag("--json", arguments.json, "Prints JSON");
  addCalibrateOptions(
      *addPlain(app, "calibrate", "Measures a GPU, and writes its profile for the simulator",
                CommandName::Calibrate),
      arguments);
  addPlain(app, "serve", "The far end of --via, which starts it", CommandName::Serve);
  addCommand("doctor", "Says what was found, and how to fix what was not", CommandName::Doctor);

  try {
    std::vector<std::string> commands;
    for (const CLI::App* command : std::as_const(app).get_subcommands({})) {
      commands.push_back(command->get_name());
    }
    std::vector<std::string> ours =
        takeProgram({words + 1, words + count}, commands, arguments.program);
    std::ranges::reverse(ours);  // as CLI11 wants them
    app.parse(ours);
    return arguments;
  } catch (const CLI::ParseError& error) {
    exitCode = app.exit(error) == 0 ? Pass : CouldNotRun;
    return std::nullopt;
  }
}

}  // namespace warpbook::cli
