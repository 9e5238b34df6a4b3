#include "classroom/pack_check/answers.hpp"

#include "classroom/answer_check/summary.hpp"
#include "classroom/program_check/program_judge.hpp"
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

answer_check::Judgement judgeFile(const course::Exercise& exercise, const Path& file,
                                  answer_check::Seed seed, const RunSetup& setup) {
  const std::string text = readSource(file);
  if (!exercise.program) {
    return answer_check::conclude(
        exercise, setup.runner.run(answer_check::jobFor(exercise, text, seed), setup.simulator));
  }
  program_check::Setup own{
      .layout = setup.layout, .simulator = setup.simulator, .remote = setup.remote};
  if (setup.device.kind == report::DeviceKind::Gpu && exercise.hasTimedGoal())
    own.gpu = setup.device;
  return program_check::judgeProgram(exercise, text, seed, own);
}

bool hasRandomInputs(const course::Exercise& exercise) {
  const auto isRandom = [](const course::ProgramCase::InputLine& line) {
    return line.random.has_value();
  };
  return !exercise.program ||
         std::ranges::any_of(exercise.program->cases, [&](const course::ProgramCase& each) {
           return std::ranges::any_of(each.input, isRandom);
         });
}

// `reason` is the answer's in practice. The compiler's cache keeps it from being compiled again.
Remarks checkOtherInputs(const course::Exercise& exercise, const Path& file,
                         const std::string& reason, const RunSetup& setup, int seeds) {
  Remarks remarks;
  for (int number = 0; number + 1 < seeds && hasRandomInputs(exercise); ++number) {
    const answer_check::Judgement judgement =
        judgeFile(exercise, file, answer_check::gradingSeed(exercise, number), setup);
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
  if (exercise.isHandout) return {mistake(exercise.folder, 0, say("review.is_handout"))};
  const auto judged = [&](const Path& file) {
    return judgeFile(exercise, file, answer_check::kPracticeSeed, setup);
  };
  const answer_check::Judgement solved = judged(exercise.solution);
  // An instructor's own program may well have a warning, which costs its students nothing either.
  if (!solved.reason.empty() || (!solved.report.findings.empty() && !exercise.program)) {
    return {
        mistakeIn(exercise.solution, solved, say("review.solution_fails", wordsOf(solved, say)))};
  }
  if (solved.cases.empty()) return {mistake(exercise.solution, 0, say("review.few_cases", "1"))};
  Remarks remarks = checkOtherInputs(exercise, exercise.solution, "", setup, seeds);
  if (!solved.report.findings.empty())
    remarks.push_back(advice(exercise.solution, solved.report.findings.front().where.line,
                             say(solved.report.findings.front().message)));
  if (std::ranges::any_of(solved.goals, &answer_check::GoalResult::isLeftOut))
    remarks.push_back(
        advice(exercise.folder / "exercise.toml", 0, say("review.times_not_checked")));
  if (!exercise.program && !setup.runner
                                .run(answer_check::unoptimised(answer_check::jobFor(
                                         exercise, readSource(exercise.solution))),
                                     setup.simulator)
                                .passed())
    remarks.push_back(mistake(exercise.solution, 0, say("grade.two_faced")));
  if (const std::string& warnings = solved.report.compilerWarnings; !warnings.empty())
    remarks.push_back({false, exercise.solution, 0, say("review.solution_warns"), warnings});
  const Path casesFile =
      exercise.program ? exercise.folder / "exercise.toml" : exercise.root / exercise.judge;
  if (solved.cases.size() < kFewestCases)
    remarks.push_back(advice(casesFile, 0, say("review.few_cases", std::to_string(kFewestCases))));
  const std::vector<report::Launch>& first = solved.cases.front().launches;
  if (!exercise.program && (first.empty() || threadsOf(first.front()) > kMostThreadsForXray))
    remarks.push_back(
        advice(casesFile, 0, say("review.large_case", std::to_string(kMostThreadsForXray))));

  for (const course::FailingAnswer& answer : exercise.failingAnswers()) {
    const answer_check::Judgement judgement = judged(answer.file);
    const std::string words = wordsOf(judgement, say);
    if (judgement.reason.empty()) {
      remarks.push_back(
          mistake(answer.file, 0,
                  say(answer.reason.empty() ? "review.starter_passes" : "review.answer_passes",
                      answer.reason)));
    } else if (!answer.reason.empty() && judgement.reason != answer.reason) {
      remarks.push_back(
          mistakeIn(answer.file, judgement,
                    say("review.other_reason", answer.reason, judgement.reason, words)));
    } else {
      add(remarks, checkOtherInputs(exercise, answer.file, judgement.reason, setup, seeds));
    }
    // A missing string, or an array that has lost its name.
    if (words.find("[judge.") != std::string::npos ||
        (!exercise.program && words.find("cuMemAlloc") != std::string::npos))
      remarks.push_back(advice(casesFile, 0, say("review.odd_words", words)));
  }
  return remarks;
}

}  // namespace warpbook::pack_check
