// warpbook grade FOLDER|ZIP
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "archives/archives.hpp"
#include "base/cores.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "classroom/class_marks/roster.hpp"
#include "cli/commands.hpp"
#include "cli/grade_output.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "process/spare_memory.hpp"
#include "text/source_text.hpp"

namespace warpbook::cli {
namespace {

constexpr std::size_t kLinesInLog = 10;
constexpr std::string_view kDoubtfulReasons[] = {"could-not-run", "killed", "time-limit",
                                                 "unsupported", "memory-limit"};

// One line of a terminal, or else a line for each tenth.
class Progress {
 public:
  Progress(std::size_t total, const wording::Strings& say) : total_(total), say_(say) {
    line_.show(say("grade.preparing"));
  }
  ~Progress() { line_.show(""); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance() {
    ++done_;
    const std::string words = say_("grade.progress", std::to_string(done_), std::to_string(total_));
    line_.show(words);
    if (isatty(STDERR_FILENO) == 0 &&
        kLinesInLog * done_ / total_ != kLinesInLog * (done_ - 1) / total_)
      complain(words);
  }

 private:
  std::size_t total_;
  std::size_t done_ = 0;
  const wording::Strings& say_;
  StatusLine line_;
};

Path outputFolder(const Arguments& arguments) {
  if (!arguments.out.empty()) return arguments.out;
  const Path given = (Path(arguments.folder) / "").lexically_normal().parent_path();
  if (!is_directory(given)) return archives::withoutArchiveEnding(given) + "-marks";
  const bool isNamed = given.filename() != "." && given.filename() != "..";
  return (isNamed ? given : canonical(given)).string() + "-marks";
}

// They may be of a pack that the instructor forgot to give.
void remarkOnUnknownFiles(const std::vector<class_marks::Student>& students,
                          const wording::Strings& say) {
  std::map<std::string, int> unknown;
  for (const class_marks::Student& student : students) {
    for (const class_marks::HandedInFile& file : student.files) {
      if (file.kind == class_marks::FileKind::Cuda && file.exercise.empty())
        ++unknown[Path(file.name).filename()];
    }
  }
  if (unknown.empty()) return;
  const auto most =
      std::ranges::max_element(unknown, {}, [](const auto& each) { return each.second; });
  complain(
      say("grade.unknown_files", grouped(std::ssize(unknown)), most->first, grouped(most->second)));
}

// A goal of measured time is left out only if the instructor has asked for the simulator.
program_check::Setup setupFor(const std::vector<const course::Exercise*>& exercises,
                              const Context& context) {
  program_check::Setup setup = context.judgingSetup();
  const auto timed = std::ranges::find_if(exercises, &course::Exercise::hasTimedGoal);
  if (timed == exercises.end()) {
    context.requireJudgingDevice();
    context.remarkOnVia();
  } else if (context.arguments.device.starts_with("sim")) {
    complain(context.say("grade.times_left_out", (*timed)->id));
  } else {
    setup.gpu = context.chooseDevice().device;
    if (setup.gpu->kind != report::DeviceKind::Gpu)
      throw Problem("grade.needs_gpu", {(*timed)->id});
  }
  return setup;
}

struct Marked {
  std::vector<class_marks::Sheet> sheets;
  std::vector<std::vector<class_marks::AnswerText>> answers;  // to each exercise
};

Marked markAll(const class_marks::Plan& plan, const program_check::Setup& setup,
               const Context& context) {
  Marked marked;
  for (const class_marks::Student& student : plan.students) {
    marked.sheets.push_back(
        {student.name, std::vector<class_marks::Mark>(plan.exercises.size()), student.isLate});
  }
  marked.answers.assign(plan.exercises.size(),
                        std::vector<class_marks::AnswerText>(plan.students.size()));
  Progress progress(plan.students.size() * plan.exercises.size(), context.say);
  class_marks::grade(setup, plan, [&](const class_marks::Outcome& outcome) {
    const class_marks::Student& student = plan.students[outcome.student];
    marked.sheets[outcome.student].marks[outcome.exercise] =
        markFor(outcome, student, *plan.exercises[outcome.exercise], context);
    std::string text = outcome.submission.text;
    for (const report::SourceFile& header : outcome.submission.headers) {
      text += "\n" + header.text;
    }
    marked.answers[outcome.exercise][outcome.student] = {student.name, std::move(text)};
    progress.advance();
  });
  return marked;
}

Account accountOf(const class_marks::ClassFolder& folder, const class_marks::Plan& plan,
                  const std::vector<class_marks::Sheet>& sheets, const wording::Strings& say) {
  Account account{.ungraded = listUngraded(folder, plan.exercises)};
  for (const report::Phrase& note : folder.notes) {
    account.notes.push_back(say(note));
  }
  std::vector<std::string> lessUrgent;
  for (const class_marks::Student& student : folder.students) {
    for (const report::Phrase& note : student.notes) {
      account.notes.push_back(say("grade.note_on_student", student.name, say(note)));
    }
    if (student.isLate) lessUrgent.push_back(say("grade.late", student.name));
  }
  for (const class_marks::Sheet& sheet : sheets) {
    for (const class_marks::Mark& mark : sheet.marks) {
      const auto onMark = [&](const std::string& note) {
        return say("grade.note_on", sheet.student, mark.exercise, note);
      };
      if (std::ranges::count(kDoubtfulReasons, mark.reason) > 0)
        account.notes.push_back(onMark(say("grade.doubtful", mark.reason)));
      std::ranges::transform(mark.notes, std::back_inserter(lessUrgent), onMark);
    }
  }
  append(account.notes, lessUrgent);
  return account;
}

void addSimilarities(const class_marks::Plan& plan, const Marked& marked,
                     const wording::Strings& say, Account& account) {
  for (std::size_t index = 0; index < plan.exercises.size(); ++index) {
    const course::Exercise& exercise = *plan.exercises[index];
    const class_marks::Similarities& found = account.similarities[exercise.id] = compareAnswers(
        marked.answers[index], readSource(exercise.starter.file), readSource(exercise.solution));
    for (const std::string& student : found.unchanged) {
      account.notes.push_back(say("grade.note_on", student, exercise.id, say("grade.is_starter")));
    }
  }
}

class_marks::MarksColumn columnFor(const class_marks::Roster& roster, const class_marks::Plan& plan,
                                   const Arguments& arguments) {
  const course::Exercise& first = *plan.exercises.front();
  return chooseColumn(roster, arguments.grade.column,
                      plan.exercises.size() == 1
                          ? std::vector{first.title(arguments.language), first.id}
                          : std::vector<std::string>{"Warpbook"});
}

void addImport(const class_marks::Roster& roster, const class_marks::MarksColumn& column,
               const std::vector<class_marks::Sheet>& sheets, const wording::Strings& say,
               Account& account) {
  std::map<std::string, double> totals;
  for (const class_marks::Sheet& sheet : sheets) {
    totals[sheet.student] = sheet.total();
  }
  const double outOf = sheets.front().outOf();
  account.import = toImport(roster, column, totals, outOf);
  account.notes.insert(
      account.notes.begin(),
      say(column.index ? "roster.column_filled" : "roster.column_added", column.heading,
          class_marks::pointsAsText(column.outOf.value_or(outOf))));
}

}  // namespace

ExitCode gradeClass(const Context& context) {
  const Arguments& arguments = context.arguments;
  const wording::Strings& say = context.say;
  const Path source = arguments.folder;
  std::error_code ignored;
  if (!is_directory(source, ignored) &&
      !(archives::isArchiveName(source) && is_regular_file(source, ignored)))
    throw Problem("grade.no_folder", {source});
  const course::Course course = context.readCourse();
  // Marks for only some of what was set would look complete.
  if (const auto broken = course.allBroken(); !broken.empty() && arguments.grade.exercises.empty())
    throw Problem(broken.front().problem);
  class_marks::Plan plan{.exercises = class_marks::exercisesSet(course, arguments.grade.exercises),
                         .seed = arguments.grade.seed,
                         .workers = arguments.grade.jobs > 0 ? arguments.grade.jobs
                                                             : process::jobsThatFit(usableCores()),
                         .givesPartialCredit = !arguments.grade.allOrNothing};
  std::optional<class_marks::Roster> roster;
  if (!arguments.grade.roster.empty()) roster = class_marks::readRoster(arguments.grade.roster);
  const Path out = outputFolder(arguments);
  const class_marks::ExerciseNames names(course, plan.exercises);
  class_marks::ClassFolder folder = arguments.grade.single
                                        ? class_marks::readSingleStudent(source, names)
                                        : class_marks::readClass(source, out, names);
  if (plan.exercises.empty()) {
    remarkOnUnknownFiles(folder.students, say);
    plan.exercises = exercisesHandedIn(course, folder.students);
  }
  if (roster) matchRoster(*roster, folder);
  plan.students = folder.students;
  // Before the long part, in case it is misspelt.
  const auto column = roster ? columnFor(*roster, plan, arguments) : class_marks::MarksColumn{};
  const program_check::Setup setup = setupFor(plan.exercises, context);
  createFolder(out);

  const Marked marked = markAll(plan, setup, context);
  const std::vector<class_marks::Sheet>& sheets = marked.sheets;
  Account told = accountOf(folder, plan, sheets, say);
  addSimilarities(plan, marked, say, told);
  if (roster) addImport(*roster, column, sheets, say, told);
  // Every command ends by telling this on stderr.
  Account account = told;
  if (std::vector<std::string> assumed = readInAssumedEncoding(); !assumed.empty()) {
    std::ranges::sort(assumed);
    account.notes.push_back(say(encodingNote(assumed)));
  }
  writeMarks(sheets, account, out, context);

  if (arguments.csv) {
    std::fputs(toCsv(sheets).c_str(), stdout);
  } else if (arguments.json) {
    printLine(toJson(sheets, account.notes, account.ungraded, account.similarities));
  } else {
    printSummary(sheets, say);
  }
  tellInstructor(told, out, say);
  return Pass;
}

}  // namespace warpbook::cli
