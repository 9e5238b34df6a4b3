#include "cli/print_exercise.hpp"

#include <algorithm>

#include "classroom/answer_check/summary.hpp"
#include "cli/print_program.hpp"
#include "cli/print_prose.hpp"
#include "cli/terminal.hpp"
#include "course/markdown.hpp"
#include "wording/summary.hpp"

namespace warpbook::cli {
namespace {

using answer_check::Judgement;
using wording::Strings;

// A printf in a kernel prints once for each thread.
constexpr std::size_t kMostOutputLines = 40;

void printCases(const Judgement& judgement, const Strings& say) {
  if (judgement.cases.empty()) return;
  printLine();
  Rows rows;
  for (const answer_check::CaseResult& result : judgement.cases) {
    rows.push_back({say("exercise.case", std::to_string(rows.size() + 1)), say(result.outcome),
                    describe(result, say)});
  }
  printRows(rows, 2);
}

void printGoals(const Judgement& judgement, const Strings& say) {
  const bool right = judgement.reason.empty() || judgement.reason == "inefficient";
  if (judgement.goals.empty() || !right) return;
  printLine();
  printLine(say("exercise.goals"));
  Rows rows;
  for (const answer_check::GoalResult& result : judgement.goals) {
    rows.push_back({say(result.isLeftOut ? "exercise.left_out"
                        : result.met     ? "exercise.met"
                                         : "exercise.missed"),
                    answer_check::describe(result.goal, say) + "\n" +
                        say("exercise.counted", countOf(result, say))});
  }
  printRows(rows, 2);
}

void printWrongElements(const Judgement& judgement, const Strings& say) {
  const answer_check::CaseResult* failed = judgement.failedCase();
  if (failed == nullptr) return;
  for (const auto& [key, excerpt] : {std::pair("trial.input_begins", failed->inputExcerpt),
                                     std::pair("trial.expected_begins", failed->expectedExcerpt)}) {
    if (excerpt.empty()) continue;
    printLine();
    printLine(say(key));
    printToolOutput(excerpt, 2);
  }
  for (const report::Verification& verification : failed->wrong) {
    if (verification.firstWrong.empty()) continue;
    printLine();
    printLine(say(judgement.shownJob ? "trial.first_wrong" : "exercise.first_wrong",
                  say(verification.what)));
    for (const auto& mismatch : verification.firstWrong) {
      printParagraph(wording::describe(mismatch, say), 2);
    }
  }
}

void printKernelOutput(const report::Report& report, const Strings& say) {
  if (report.output.empty()) return;
  std::vector<std::string> lines = split(report.output, '\n');
  const bool cut = lines.size() > kMostOutputLines;
  lines.resize(std::min(lines.size(), kMostOutputLines));
  printLine();
  printLine(cut ? say("exercise.output_cut", std::to_string(kMostOutputLines))
                : say("report.output"));
  printToolOutput(join(lines, "\n"), 2);
}

}  // namespace

void printTitle(const course::Exercise& exercise, const std::string& language, const Strings& say) {
  printLine(say("exercise.title", exercise.id, exercise.title(language),
                say("exercise.kind." + nameOf(exercise.kind))));
}

void printSolution(const course::Exercise& exercise, const std::string& code,
                   const std::string& language) {
  printProse({course::CodeBlock{code}});
  printProse(course::readExerciseText(exercise, language).explanation);
}

void printJudgement(const Judgement& judgement, const report::SourceFile& answer,
                    const Strings& say) {
  const report::Report& report = judgement.report;
  printLine();
  printLine(say("exercise.judged", answer.name, report.device.name));
  if (!report.compilerWarnings.empty()) {
    printLine();
    printLine(say("check.compiler"));
    printToolOutput(report.compilerWarnings, 2);
  }
  printCases(judgement, say);
  if (!judgement.shownJob || judgement.failedCase() != nullptr) printKernelOutput(report, say);
  printGoals(judgement, say);
  printWrongElements(judgement, say);
  for (const report::Finding& finding : report.findings) {
    printFinding(finding, report.program ? report.program->sources : Sources{answer}, say);
  }
  if (report.error && !report.error->detail.empty()) {
    printLine();
    printToolOutput(report.error->detail, 0);
  }
  printLine();
  printVerdict(report.passed(), headline(judgement, say));
  if (const std::string words = advice(judgement, say); !words.empty()) printParagraph(words, 6);
}

}  // namespace warpbook::cli
