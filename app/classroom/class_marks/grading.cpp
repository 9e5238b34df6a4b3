#include "classroom/class_marks/grading.hpp"

#include <atomic>
#include <mutex>
#include <thread>

#include "base/problem.hpp"
#include "classroom/answer_check/points.hpp"
#include "classroom/program_check/program_judge.hpp"
#include "runner/runner.hpp"
#include "text/source_text.hpp"

namespace warpbook::class_marks {
namespace {

using answer_check::Judgement;

// All that the answers to one exercise share.
class Marker {
 public:
  // Judges the solution, since a broken judge or a full disk must not pass for a class that failed.
  Marker(runner::Runner& runner, const course::Exercise& exercise, const Plan& plan,
         const program_check::Setup& setup)
      : exercise_(exercise), plan_(plan), setup_(setup) {
    if (exercise.isHandout) throw Problem("grade.is_handout", {exercise.id, exercise.root});
    seed_ = answer_check::gradingSeed(exercise, plan.seed);
    if (exercise.program) cases_ = prepareCases(exercise, seed_, setup);
    const Judgement solved = judge(runner, {readSource(exercise.solution)});
    const std::optional<report::Error>& error = solved.report.error;
    if (error && error->couldNotRun) throw Problem(error->explanation);
    if (!solved.reason.empty()) throw Problem("grade.solution_fails", {exercise.id, solved.reason});
    caseCount_ = solved.cases.size();
  }

  void mark(runner::Runner& runner, Outcome& outcome) const {
    Judgement& judgement = outcome.judgement.emplace(judge(runner, outcome.submission));
    if (judgement.reason.empty() || plan_.givesPartialCredit) {
      outcome.earned =
          pointsFor(exercise_, judgement, creditFor(runner, judgement, outcome.submission.text));
    }
    answer_check::renameAnswer(exercise_, outcome.submission.file, judgement.report);
  }

 private:
  // Each run has a process of its own, so that no answer sees what another left behind.
  Judgement judge(runner::Runner& runner, const Submission& submission) const {
    if (exercise_.program) {
      program_check::Answer answer = submission.headers;
      answer.insert(answer.begin(), {exercise_.answerName(), submission.text});
      return judgeProgram(exercise_, cases_, answer, setup_);
    }
    const report::Job job = answer_check::jobFor(exercise_, submission.text, seed_);
    Judgement judgement =
        answer_check::conclude(exercise_, runner.runAfresh(job, setup_.simulator, {}));
    if ((judgement.reason.empty() || judgement.reason == "inefficient") &&
        !runner.runAfresh(answer_check::unoptimised(job), setup_.simulator, {}).passed()) {
      judgement.reason = "two-faced";
      judgement.report.error = {judgement.reason, {"grade.two_faced"}};
      judgement.goals.clear();
    }
    return judgement;
  }

  answer_check::Credit creditFor(runner::Runner& runner, const Judgement& judgement,
                                 const std::string& answer) const {
    if (exercise_.program) return creditOf(judgement);
    if (judgement.reason == "inefficient") return {1, 1};
    if (judgement.failedCase() == nullptr || !exercise_.givesPartialCredit) return {};
    const report::Job job = answer_check::everyCase(answer_check::jobFor(exercise_, answer, seed_));
    return creditOf(judgement, runner.runAfresh(job, setup_.simulator, {}), caseCount_);
  }

  const course::Exercise& exercise_;
  const Plan& plan_;
  const program_check::Setup& setup_;
  answer_check::Seed seed_ = 0;
  std::vector<program_check::ReadyCase> cases_;
  std::size_t caseCount_ = 0;
};

// Calls `work` for each number below `count`. The first exception ends it all, and is thrown again.
void shareOut(const program_check::Setup& setup, const Plan& plan, std::size_t count,
              const std::function<void(runner::Runner&, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto worker = [&] {
    try {
      runner::Runner runner(setup.layout, setup.timeLimit.value_or(answer_check::kTimeLimit));
      runner.confine();
      for (std::size_t number = next++; number < count; number = next++) {
        work(runner, number);
      }
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::jthread> threads(std::min<std::size_t>(plan.workers, count));
  for (std::jthread& thread : threads) {
    thread = std::jthread(worker);
  }
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void grade(program_check::Setup setup, const Plan& plan,
           const std::function<void(const Outcome&)>& onOutcome) {
  setup.confines = true;
  if (!std::ranges::all_of(plan.exercises,
                           [](const auto* each) { return each->program.has_value(); }))
    toolchain::compilerConfinement(setup.layout, toolchain::Toolchain::find(setup.layout));
  const std::size_t exercises = plan.exercises.size();
  std::vector<std::optional<Marker>> markers(exercises);
  shareOut(setup, plan, exercises, [&](runner::Runner& runner, std::size_t number) {
    markers[number].emplace(runner, *plan.exercises[number], plan, setup);
  });

  std::mutex telling;
  shareOut(setup, plan, plan.students.size() * exercises,
           [&](runner::Runner& runner, std::size_t number) {
             Outcome outcome{number / exercises, number % exercises};
             outcome.submission =
                 readSubmission(plan.students[outcome.student], *plan.exercises[outcome.exercise]);
             if (outcome.submission.refusal.empty())
               markers[outcome.exercise]->mark(runner, outcome);
             const std::scoped_lock lock(telling);
             onOutcome(outcome);
           });
}

}  // namespace warpbook::class_marks
