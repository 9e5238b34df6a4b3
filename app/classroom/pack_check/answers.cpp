#include "classroom/pack_check/answers.hpp"

#include "classroom/answer_check/summary.hpp"
#include "text/source_text.hpp"

namespace warpbook::pack_check {
namespace {

constexpr std::size_t kFewestCases = 3;
constexpr int kMostThreadsForXray = 128;

// All that the student is told.
std::string wordsOf(const answer_check::Judgement& judgement, const wording::Strings& say) {
  std::string words = headline(judgement, say) + ". " + answer_check::advice(judgement, say);
  for (const report::Finding& finding : judgement.report.findings) {
    words += " " + say(finding.message);
  }
  return words;
}

Remark mistakeIn(const Path& file, const answer_check::Judgement& judgement,
                 const std::string& text) {
  const report::Report& report = judgement.report;
  const report::Error error = report.error.value_or(report::Error{});
  const int line = report.findings.empty() ? error.where.line : report.findings.front().where.line;
  Remark remark = mistake(file, error.couldNotRun ? 0 : line, text);
  remark.detail = error.detail;
  return remark;
}

// `reason` is the answer's in practice. The compiler's cache keeps it from being compiled again.
Remarks checkOtherInputs(const course::Exercise& exercise, const Path& file,
                         const std::string& reason, const RunSetup& setup, int seeds) {
  const std::string text = readSource(file);
  Remarks remarks;
  for (int number = 0; number + 1 < seeds; ++number) {
    const report::Job job =
        answer_check::jobFor(exercise, text, answer_check::gradingSeed(exercise, number));
    const answer_check::Judgement judgement =
        answer_check::conclude(exercise, setup.runner.run(job, setup.simulator));
    if (judgement.reason == reason) continue;
    const std::string seed = std::to_string(number);
    if (judgement.reason.empty())
      return {mistake(file, 0, setup.say("review.passes_by_luck", seed))};
    const std::string words = wordsOf(judgement, setup.say);
    if (reason.empty())
      return {mistakeIn(file, judgement, setup.say("review.fails_by_luck", seed, words))};
    remarks = {advice(file, 0, setup.say("review.reason_by_luck", seed, judgement.reason, words))};
  }
  return remarks;
}

}  // namespace

Remarks checkAnswers(const course::Exercise& exercise, const RunSetup& setup, int seeds) {
  const wording::Strings& say = setup.say;
  const auto judged = [&](const report::Job& job) {
    return answer_check::conclude(exercise, setup.runner.run(job, setup.simulator));
  };
  const report::Job solution = answer_check::jobFor(exercise, readSource(exercise.solution));
  const answer_check::Judgement solved = judged(solution);
  if (!solved.reason.empty() || !solved.report.findings.empty()) {
    return {
        mistakeIn(exercise.solution, solved, say("review.solution_fails", wordsOf(solved, say)))};
  }
  Remarks remarks = checkOtherInputs(exercise, exercise.solution, "", setup, seeds);
  if (!setup.runner.run(answer_check::unoptimised(solution), setup.simulator).passed())
    remarks.push_back(mistake(exercise.solution, 0, say("grade.two_faced")));
  if (const std::string& warnings = solved.report.compilerWarnings; !warnings.empty())
    remarks.push_back({false, exercise.solution, 0, say("review.solution_warns"), warnings});
  const Path judgeFile = exercise.root / exercise.judge;
  if (solved.cases.size() < kFewestCases)
    remarks.push_back(advice(judgeFile, 0, say("review.few_cases", std::to_string(kFewestCases))));
  if (solved.report.launches.empty() ||
      threadsOf(solved.report.launches.front()) > kMostThreadsForXray)
    remarks.push_back(
        advice(judgeFile, 0, say("review.large_case", std::to_string(kMostThreadsForXray))));

  for (const course::FailingAnswer& answer : exercise.failingAnswers()) {
    const answer_check::Judgement judgement =
        judged(answer_check::jobFor(exercise, readSource(answer.file)));
    const std::string words = wordsOf(judgement, say);
    if (judgement.reason.empty()) {
      remarks.push_back(mistake(answer.file, 0, say("review.answer_passes", answer.reason)));
    } else if (judgement.reason != answer.reason) {
      remarks.push_back(
          mistakeIn(answer.file, judgement,
                    say("review.other_reason", answer.reason, judgement.reason, words)));
    } else {
      add(remarks, checkOtherInputs(exercise, answer.file, answer.reason, setup, seeds));
    }
    // A missing string, or an array that has lost its name.
    if (words.find("[judge.") != std::string::npos || words.find("cuMemAlloc") != std::string::npos)
      remarks.push_back(advice(judgeFile, 0, say("review.odd_words", words)));
  }
  return remarks;
}

}  // namespace warpbook::pack_check
