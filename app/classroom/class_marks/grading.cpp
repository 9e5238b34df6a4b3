#include "classroom/class_marks/grading.hpp"

#include <atomic>
#include <mutex>
#include <thread>

#include "base/problem.hpp"
#include "devices/devices.hpp"
#include "runner/runner.hpp"
#include "text/source_text.hpp"

namespace warpbook::class_marks {
namespace {

// Each run has a process of its own, so that no answer sees what another left behind.
answer_check::Judgement judgeAfresh(runner::Runner& runner, const report::Device& simulator,
                                    const course::Exercise& exercise, const std::string& answer,
                                    answer_check::Seed seed) {
  const report::Job job = answer_check::jobFor(exercise, answer, seed);
  answer_check::Judgement judgement =
      answer_check::conclude(exercise, runner.runAfresh(job, simulator, {}));
  if (judgement.reason.empty() &&
      !runner.runAfresh(answer_check::unoptimised(job), simulator, {}).passed()) {
    judgement.reason = "two-faced";
    judgement.report.error = {judgement.reason, {"grade.two_faced"}};
  }
  return judgement;
}

// Calls `work` for each number below `count`. The first exception ends it all, and is thrown again.
void shareOut(const Layout& layout, const Plan& plan, std::size_t count,
              const std::function<void(runner::Runner&, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto worker = [&] {
    try {
      runner::Runner runner(layout, plan.timeLimit);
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

void grade(const Layout& layout, const Plan& plan,
           const std::function<void(const Outcome&)>& onOutcome) {
  toolchain::compilerConfinement(layout, toolchain::Toolchain::find(layout));
  const report::Device simulator = devices::simulatorDevice(layout);
  const std::size_t exercises = plan.exercises.size();
  std::vector<answer_check::Seed> seeds;
  seeds.reserve(exercises);
  for (const course::Exercise* exercise : plan.exercises) {
    seeds.push_back(answer_check::gradingSeed(*exercise, plan.seed));
  }
  // A broken judge or a full disk must not pass for a class that failed.
  shareOut(layout, plan, exercises, [&](runner::Runner& runner, std::size_t number) {
    const course::Exercise& exercise = *plan.exercises[number];
    const answer_check::Judgement solved =
        judgeAfresh(runner, simulator, exercise, readSource(exercise.solution), seeds[number]);
    const std::optional<report::Error>& error = solved.report.error;
    if (error && error->couldNotRun) throw Problem(error->explanation);
    if (!solved.reason.empty()) throw Problem("grade.solution_fails", {exercise.id, solved.reason});
  });

  std::mutex telling;
  shareOut(layout, plan, plan.students.size() * exercises,
           [&](runner::Runner& runner, std::size_t number) {
             Outcome outcome{number / exercises, number % exercises};
             const course::Exercise& exercise = *plan.exercises[outcome.exercise];
             outcome.submission = readSubmission(plan.students[outcome.student], exercise);
             if (outcome.submission.refusal.empty()) {
               outcome.judgement = judgeAfresh(runner, simulator, exercise, outcome.submission.text,
                                               seeds[outcome.exercise]);
               answer_check::renameAnswer(exercise, outcome.submission.file,
                                          outcome.judgement->report);
             }
             const std::scoped_lock lock(telling);
             onOutcome(outcome);
           });
}

}  // namespace warpbook::class_marks
