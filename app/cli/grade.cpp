// warpbook grade FOLDER
#include <unistd.h>

#include <cstdio>
#include <map>

#include "base/cores.hpp"
#include "base/new_folder.hpp"
#include "base/numbers.hpp"
#include "base/problem.hpp"
#include "base/source_text.hpp"
#include "cli/commands.hpp"
#include "cli/print_exercise.hpp"
#include "cli/status_line.hpp"
#include "cli/terminal.hpp"
#include "grader/grader.hpp"
#include "grader/marks.hpp"

namespace warpbook::cli {
namespace {

constexpr std::size_t kLinesInLog = 10;
constexpr std::size_t kLongestFeedback = std::size_t{32} << 10;

// One line of a terminal, or else a line for each tenth.
class Progress {
 public:
  Progress(std::size_t total, const course::Strings& say) : total_(total), say_(say) {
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

  void interrupt(const std::string& words) {
    line_.show("");
    complain(words);
  }

 private:
  std::size_t total_;
  std::size_t done_ = 0;
  const course::Strings& say_;
  StatusLine line_;
};

std::string feedbackOn(const grader::Outcome& outcome, const course::Exercise& exercise,
                       const Context& context) {
  std::string text = printedBy([&] {
    printTitle(exercise, context.arguments.language, context.say);
    if (outcome.judgement)
      return printJudgement(*outcome.judgement, {exercise.answerName(), outcome.submission.text},
                            context.say);
    printLine();
    printVerdict(false, context.say(outcome.submission.why));
  });
  // The verdict is at the end. A line's end is also a character's.
  if (text.size() > kLongestFeedback) {
    const std::size_t from = text.rfind('\n', kLongestFeedback / 2);
    text.replace(from, text.find('\n', text.size() - kLongestFeedback / 2) - from, "\n…");
  }
  return text;
}

Path outputFolder(const Arguments& arguments) {
  if (!arguments.out.empty()) return arguments.out;
  const Path given = (Path(arguments.folder) / "").lexically_normal().parent_path();
  const bool isNamed = given.filename() != "." && given.filename() != "..";
  return (isNamed ? given : canonical(given)).string() + "-marks";
}

void writeMarks(const std::vector<grader::Sheet>& sheets, const Path& out, const Context& context) {
  for (const grader::Sheet& sheet : sheets) {
    const Path folder = context.arguments.grade.single ? out : out / sheet.student;
    std::string feedback = printedBy([&] {
      printLine(context.say("grade.feedback", sheet.student, std::to_string(sheet.total()),
                            std::to_string(sheet.marks.size())));
    });
    for (const grader::Mark& mark : sheet.marks) {
      feedback += "\n" + std::string(100, '-') + "\n" + mark.feedback;
    }
    createFolder(folder);
    writeAtomically(folder / "feedback.txt", feedback);
    writeAtomically(folder / "results.json", toResults(sheet));
  }
  writeAtomically(out / "marks.csv", toCsv(sheets));
}

void printSummary(const std::vector<grader::Sheet>& sheets, const course::Strings& say) {
  Rows rows;
  for (std::size_t index = 0; index < sheets.front().marks.size(); ++index) {
    std::map<std::string, int> reasons;
    for (const grader::Sheet& sheet : sheets) {
      ++reasons[sheet.marks[index].reason];
    }
    std::vector<std::string> failures;
    for (const auto& [reason, count] : reasons) {
      if (!reason.empty()) failures.push_back(reason + " " + grouped(count));
    }
    rows.push_back({sheets.front().marks[index].exercise,
                    say("grade.passed", grouped(reasons[""]), grouped(std::ssize(sheets))),
                    join(failures, ", ")});
  }
  printRows(rows, 0);
}

// They may be of a pack that the instructor forgot to give.
void remarkOnUnknownFiles(const grader::Plan& plan, const course::Course& course,
                          const course::Strings& say) {
  std::map<std::string, int> unknown;
  for (const grader::Student& student : plan.students) {
    for (const std::string& file : student.files) {
      if (file.ends_with(".cu")) ++unknown[decodeName(file)];
    }
  }
  for (const course::Lesson& lesson : course.lessons) {
    for (const course::Exercise& exercise : lesson.exercises) {
      unknown.erase(exercise.answerName());
    }
  }
  if (unknown.empty()) return;
  const auto most =
      std::ranges::max_element(unknown, {}, [](const auto& each) { return each.second; });
  complain(
      say("grade.unknown_files", grouped(std::ssize(unknown)), most->first, grouped(most->second)));
}

}  // namespace

ExitCode gradeClass(const Context& context) {
  const Arguments& arguments = context.arguments;
  const course::Strings& say = context.say;
  if (arguments.device.starts_with("gpu")) throw Problem("exercise.needs_simulator");
  context.remarkOnVia();
  std::error_code ignored;
  if (!std::filesystem::is_directory(arguments.folder, ignored))
    throw Problem("grade.no_folder", {arguments.folder});
  const course::Course course = context.readCourse();
  // Marks for only some of what was set would look complete.
  if (const auto broken = course.allBroken(); !broken.empty() && arguments.grade.exercises.empty())
    throw Problem(broken.front().problem);
  const Path out = outputFolder(arguments);
  grader::Plan plan{.students = arguments.grade.single
                                    ? std::vector{grader::readStudent(arguments.folder)}
                                    : grader::findStudents(arguments.folder, out),
                    .workers = arguments.grade.jobs > 0 ? arguments.grade.jobs : usableCores(),
                    .timeLimit = arguments.timeLimit.value_or(judge::kTimeLimit)};
  if (arguments.grade.exercises.empty()) remarkOnUnknownFiles(plan, course, say);
  plan.exercises = grader::chooseExercises(course, arguments.grade.exercises, plan.students);
  createFolder(out);

  std::vector<grader::Sheet> sheets;
  sheets.reserve(plan.students.size());
  for (const grader::Student& student : plan.students) {
    sheets.push_back({student.name, std::vector<grader::Mark>(plan.exercises.size())});
  }
  std::optional<Progress> progress(std::in_place, sheets.size() * plan.exercises.size(), say);
  grader::grade(context.layout, plan, [&](const grader::Outcome& outcome) {
    const course::Exercise& exercise = *plan.exercises[outcome.exercise];
    grader::Sheet& sheet = sheets[outcome.student];
    const std::string& reason = outcome.reason();
    sheet.marks[outcome.exercise] = {exercise.id, exercise.title(arguments.language), reason,
                                     feedbackOn(outcome, exercise, context)};
    if (reason == "could-not-run" || reason == "killed" || reason == "time-limit")
      progress->interrupt(say("grade.doubtful", sheet.student, exercise.id, reason));
    progress->advance();
  });
  progress.reset();
  writeMarks(sheets, out, context);

  if (arguments.csv) {
    std::fputs(toCsv(sheets).c_str(), stdout);
  } else if (arguments.json) {
    printLine(toJson(sheets));
  } else {
    printSummary(sheets, say);
  }
  complain(say("grade.written", out / "marks.csv"));
  return Pass;
}

}  // namespace warpbook::cli
