// The command line, parsed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runner/runner.hpp"

namespace warpbook::cli {

enum ExitCode { Pass = 0, Fail = 1, CouldNotRun = 2 };

enum class CommandName {
  Window,
  List,
  Run,
  Sweep,
  Ladder,
  Record,
  Calibrate,
  Doctor,
  Exec,
  Check,
  Profile,
  Exercise,
  Grade,
  Export,
  NewPack,
  CheckPack,
  Handout,
  Gradescope,
  Serve
};

struct ExerciseArguments {
  std::string id;
  // At most one of these is given. With none, the student's saved work is judged.
  std::optional<std::string> file;
  bool starter = false;
  bool solution = false;
  bool start = false;
  std::optional<int> hint;  // from 1
};

struct GradeArguments {
  std::vector<std::string> exercises;
  bool single = false;
  int jobs = 0;  // 0 is one for each core
  std::uint32_t seed = 0;
  std::string roster;
  std::string column;
  bool allOrNothing = false;
};

// Of `pack new --from`, whose files are the program's.
struct AssignmentArguments {
  std::string input;
  std::vector<std::string> data;
  std::string output;
};

struct Arguments {
  CommandName command = CommandName::Window;
  std::string lesson;
  bool all = false;
  std::vector<std::string> settings;
  std::string device = "auto";
  std::optional<Milliseconds> timeLimit;
  report::ProgramJob program;  // has no files unless a program was named
  ExerciseArguments exercise;
  GradeArguments grade;
  AssignmentArguments assignment;
  std::string folder;
  int seeds = 5;  // of pack check
  std::vector<std::string> packs;
  std::optional<std::string> via;
  std::optional<Milliseconds> idleLimit;
  bool json = false;
  bool csv = false;
  bool careful = false;
  std::string over;
  std::string out;
  bool force = false;
  bool present = false;
  bool allTools = false;
  bool reveal = false;
  std::string view;
  std::string language;
  bool languageChosen = false;  // by --lang, and not by the locale
  std::string encoding;
  int width = 0;  // 0 fits the screen
  int height = 0;
  std::string screenshot;
  std::string step;  // its number, from 1, or its id
  std::string theme;
};

// Prints help, the version or what is wrong if there is no command to carry out. It then returns
// nothing and sets `exitCode`.
std::optional<Arguments> parseArguments(int count, char** words, ExitCode& exitCode);

}  // namespace warpbook::cli
