#include "cli/grade_output.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/numbers.hpp"
#include "classroom/class_marks/marks_folder.hpp"
#include "classroom/class_marks/spreadsheet.hpp"
#include "cli/print_exercise.hpp"
#include "cli/terminal.hpp"

namespace warpbook::cli {
namespace {

using class_marks::pointsAsText;

constexpr std::size_t kMostLinesTold = 30;
constexpr std::size_t kLongestFeedback = std::size_t{32} << 10;

std::string describePoints(const course::Points& earned, const course::Points& worth,
                           const wording::Strings& say) {
  std::vector<std::string> parts = {
      say("grade.points", pointsAsText(earned.total()), pointsAsText(worth.total()))};
  const auto add = [&](const char* key, double course::Points::* part) {
    if (worth.*part > 0)
      parts.push_back(say(key, pointsAsText(earned.*part), pointsAsText(worth.*part)));
  };
  add("grade.points_for_cases", &course::Points::cases);
  add("grade.points_for_no_findings", &course::Points::noFindings);
  add("grade.points_for_goals", &course::Points::goals);
  return join(parts, " ");
}

std::string feedbackOn(const class_marks::Outcome& outcome, const class_marks::Student& student,
                       const course::Exercise& exercise, const Context& context) {
  std::string text = printedBy([&] {
    printTitle(exercise, context.arguments.language, context.say);
    printParagraph(describePoints(outcome.earned, exercise.points, context.say), 0);
    for (const auto* notes : {&student.notes, &outcome.submission.notes}) {
      for (const report::Phrase& note : *notes) {
        printParagraph(context.say(note), 0);
      }
    }
    if (const std::string& encoding = outcome.submission.encoding; !encoding.empty())
      printParagraph(context.say("grade.assumed_encoding", outcome.submission.file, encoding), 0);
    if (outcome.judgement)
      return printJudgement(*outcome.judgement, {outcome.submission.file, outcome.submission.text},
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

std::string describeUngraded(const class_marks::PassedOver& item, const wording::Strings& say) {
  return say("grade.ungraded", item.name, say("grade.passed_over." + item.reason));
}

std::string toNotes(const Account& account, const wording::Strings& say) {
  return printedBy([&] {
    printLine(say("grade.notes_heading") + "\n\n" + class_marks::kRule);
    for (const std::string& note : account.notes) {
      printLine(note);
    }
    for (const class_marks::PassedOver& item : account.ungraded) {
      printLine(describeUngraded(item, say));
    }
    if (account.ungraded.empty()) printLine(say("grade.all_graded"));
  });
}

void printLikeness(const class_marks::Likeness& likeness, const wording::Strings& say) {
  const std::string percent = std::to_string(std::lround(std::floor(100 * likeness.share)));
  std::string key = likeness.isToSolution ? "similar.solution" : "similar.group";
  if (likeness.share < 1) key = "similar.like_solution";
  if (!likeness.others.empty()) key = "similar.pair";
  printLine();
  printParagraph(say(likeness.isWordForWord ? key + "_word_for_word" : key, percent), 2);
  for (const auto& [students, lines] : {std::tie(likeness.students, likeness.lines),
                                        std::tie(likeness.others, likeness.otherLines)}) {
    if (students.empty()) continue;
    const std::string names = join(students, "; ");
    printParagraph(lines.empty() ? names : say("similar.with_lines", names, lines), 4);
  }
}

std::string toSimilarAnswers(const Account& account, const wording::Strings& say) {
  return printedBy([&] {
    printLine(say("similar.heading") + "\n\n" + class_marks::kRule);
    printParagraph(say("similar.about"), 0);
    for (const auto& [exercise, found] : account.similarities) {
      printLine("\n" + exercise);
      if (found.likenesses.empty()) printParagraph(say("similar.none"), 2);
      if (found.isShort && !found.likenesses.empty()) printParagraph(say("similar.short"), 2);
      for (const class_marks::Likeness& likeness : found.likenesses) {
        printLikeness(likeness, say);
      }
      if (found.pairsOmitted > 0)
        printParagraph(say("similar.omitted", std::to_string(found.pairsOmitted)), 2);
    }
  });
}

}  // namespace

class_marks::Mark markFor(const class_marks::Outcome& outcome, const class_marks::Student& student,
                          const course::Exercise& exercise, const Context& context) {
  class_marks::Mark mark{exercise.id,
                         exercise.title(context.arguments.language),
                         outcome.reason(),
                         feedbackOn(outcome, student, exercise, context),
                         outcome.submission.file,
                         outcome.submission.encoding,
                         {},
                         outcome.earned,
                         exercise.points};
  for (const report::Phrase& note : outcome.submission.notes) {
    mark.notes.push_back(context.say(note));
  }
  return mark;
}

void writeMarks(const std::vector<class_marks::Sheet>& sheets, const Account& account,
                const Path& out, const Context& context) {
  std::vector<Path> written;
  const auto write = [&](const Path& file, const std::string& text) {
    writeAtomically(file, text);
    written.push_back(file);
  };
  for (const class_marks::Sheet& sheet : sheets) {
    const Path folder = context.arguments.grade.single ? out : out / sheet.student;
    const std::string heading =
        context.say("grade.feedback", replaced(sheet.student, "\n", " "),
                    pointsAsText(sheet.total()), pointsAsText(sheet.outOf()));
    createFolder(folder);
    write(folder / class_marks::kFeedbackFile,
          toFeedback(sheet, printedBy([&] { printLine(heading); })));
    write(folder / class_marks::kResultsFile, toResults(sheet));
  }
  write(out / class_marks::kNotesFile, toNotes(account, context.say));
  write(out / class_marks::kSimilarFile, toSimilarAnswers(account, context.say));
  if (!account.import.empty()) write(out / class_marks::kImportFile, account.import);
  write(out / class_marks::kMarksFile, toCsv(sheets));
  class_marks::removeOldOutput(out, written);
}

void printSummary(const std::vector<class_marks::Sheet>& sheets, const wording::Strings& say) {
  Rows rows;
  for (std::size_t index = 0; index < sheets.front().marks.size(); ++index) {
    std::map<std::string, int> reasons;
    double points = 0;
    for (const class_marks::Sheet& sheet : sheets) {
      points += sheet.marks[index].earned.total();
      ++reasons[sheet.marks[index].reason];
    }
    std::vector<std::string> failures;
    for (const auto& [reason, count] : reasons) {
      if (!reason.empty()) failures.push_back(reason + " " + grouped(count));
    }
    rows.push_back({sheets.front().marks[index].exercise,
                    say("grade.passed", grouped(reasons[""]), grouped(std::ssize(sheets))),
                    say("grade.mean", pointsAsText(points / static_cast<double>(sheets.size())),
                        pointsAsText(sheets.front().marks[index].worth.total())),
                    join(failures, ", ")});
  }
  printRows(rows, 0);
}

void tellInstructor(const Account& account, const Path& out, const wording::Strings& say) {
  std::vector<std::string> lines = account.notes;
  lines.resize(std::min(lines.size(), kMostLinesTold));
  std::size_t untold = account.notes.size() - lines.size();
  for (std::size_t index = 0; index < account.ungraded.size(); ++index) {
    const class_marks::PassedOver& item = account.ungraded[index];
    if (index < kMostLinesTold && !isHarmless(item)) {
      lines.push_back(describeUngraded(item, say));
    } else {
      ++untold;
    }
  }
  std::ranges::for_each(lines, complain);
  if (untold > 0)
    complain(say("grade.more_notes", std::to_string(untold), out / class_marks::kNotesFile));
  for (const auto& [exercise, found] : account.similarities) {
    std::set<std::string> students;
    for (const class_marks::Likeness& likeness : found.likenesses) {
      students.insert(likeness.students.begin(), likeness.students.end());
      students.insert(likeness.others.begin(), likeness.others.end());
    }
    if (!students.empty())
      complain(say("similar.found", exercise, grouped(std::ssize(students)),
                   out / class_marks::kSimilarFile));
  }
  if (!account.import.empty()) complain(say("roster.written", out / class_marks::kImportFile));
  complain(say("grade.written", out / class_marks::kMarksFile));
}

}  // namespace warpbook::cli
