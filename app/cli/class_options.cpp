#include "cli/class_options.hpp"

namespace warpbook::cli {
namespace {

constexpr int kMostJobs = 256;

void addMarkingOptions(CLI::App& command, Arguments& arguments) {
  addRepeatable(command, "--exercises", arguments.grade.exercises,
                "What was set, by exercise or by lesson (default: a pack's assignments, or all "
                "that anyone handed in)")
      ->type_name("ID,...")
      ->delimiter(',');
  command
      .add_option("--seed", arguments.grade.seed,
                  "Other random inputs, the same for every student (default: 0)")
      ->check(CLI::Range(std::int64_t{0}, std::int64_t{UINT32_MAX}))
      ->type_name("N");
  command.add_flag("--all-or-nothing", arguments.grade.allOrNothing,
                   "Gives points only for a PASS");
}

void addPackAndOut(CLI::App& command, Arguments& arguments, const std::string& description) {
  addFolder(command, arguments, "The pack");
  command.add_option("out", arguments.out, description)->type_name("")->required();
}

}  // namespace

CLI::Option* addRepeatable(CLI::App& command, const std::string& name,
                           std::vector<std::string>& into, const std::string& description) {
  return command
      .add_option_function<std::vector<std::string>>(
          name, [&into](const auto& more) { append(into, more); },
          description + "; may be repeated")
      ->allow_extra_args(false)
      ->take_all();
}

void addFolder(CLI::App& command, Arguments& arguments, const std::string& description) {
  command.add_option("folder", arguments.folder, description)->type_name("")->required();
}

void addGradeOptions(CLI::App& command, Arguments& arguments) {
  addFolder(command, arguments, "An LMS's download, or a folder that holds STUDENT/EXERCISE-ID.cu");
  addMarkingOptions(command, arguments);
  command
      .add_option("--out", arguments.out, "Where to write (default: beside it, as FOLDER-marks)")
      ->type_name("FOLDER");
  command.add_flag("--single", arguments.grade.single,
                   "The folder is one student's, as on Gradescope");
  command
      .add_option("--jobs", arguments.grade.jobs, "Answers judged at once (default: one a core)")
      ->check(CLI::Range(1, kMostJobs))
      ->type_name("N");
  CLI::Option* roster = command
                            .add_option("--roster", arguments.grade.roster,
                                        "The class list that Canvas, Moodle or Blackboard exports")
                            ->type_name("FILE.csv")
                            ->excludes("--single");
  command
      .add_option("--column", arguments.grade.column,
                  "The roster's column for these marks (default: the assignment's title)")
      ->type_name("NAME")
      ->needs(roster);
  command.add_flag("--csv", arguments.csv, "Prints the marks as CSV too")->excludes("--json");
}

void addNewPackOptions(CLI::App& command, Arguments& arguments) {
  addFolder(command, arguments, "A new or empty folder");
  CLI::Option* from =
      addRepeatable(command, "--from", arguments.program.files,
                    "Your program. Students write the first file, and are given the others")
          ->type_name("FILE.cu");
  AssignmentArguments& assignment = arguments.assignment;
  command.add_option("--input", assignment.input, "What the program reads from stdin")
      ->type_name("FILE")
      ->needs(from);
  addRepeatable(command, "--data", assignment.data, "A file that it opens by a fixed name")
      ->type_name("FILE")
      ->needs(from);
  command.add_option("--output", assignment.output, "The file that it writes its result to")
      ->type_name("NAME")
      ->needs(from);
  command.footer(
      "Whatever follows -- goes to the program: warpbook pack new --from sum.cu sum -- 1000");
}

void addHandoutOptions(CLI::App& command, Arguments& arguments) {
  addPackAndOut(command, arguments, "A new or empty folder, or NAME.zip");
}

void addAutograderOptions(CLI::App& command, Arguments& arguments) {
  addPackAndOut(command, arguments, "NAME.zip, which must not exist");
  addMarkingOptions(command, arguments);
}

}  // namespace warpbook::cli
