#include "session/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "base/overloaded.hpp"
#include "base/problem.hpp"

namespace warpbook::session {

bool Scheduler::collect() {
  std::vector<Result> results = queue_.takeResults();
  for (Result& result : results) {
    // A pack may have been saved meanwhile, without that lesson.
    Page* page = pages_.find(result.order.job.lesson);
    if (page == nullptr) continue;
    const Purpose purpose = result.order.purpose;
    std::visit([&](const auto& each) { this->deliver(each, *page, std::move(result)); }, purpose);
  }
  return !results.empty();
}

void Scheduler::deliver(ForPage /*purpose*/, Page& page, Result result) {
  ++resultsReceived_;
  if (result.order.job.revision != page.lesson->revision) return;
  page.receive(std::move(result));
  planLadder(page);
  // The ladder would model the same rung again, which can take a second.
  if (page.report()->sampled) deliver(ForLadder{}, page, *page.result);
}

void Scheduler::deliver(const ForExercise& purpose, Page& page, Result result) {
  ++resultsReceived_;
  const report::Edits& edits = result.order.job.edits;
  for (ExercisePage& exercise : page.exercises) {
    const auto answer = edits.find(exercise.answer->path());
    if (exercise.exercise->id != purpose.id || answer == edits.end()) continue;
    if (!result.judgement)
      result.judgement = answer_check::conclude(*exercise.exercise, std::move(result.report));
    return page.receive(exercise, answer->second, std::move(*result.judgement));
  }
}

// A sweep or a ladder shows a run only once its verdict and its time are known.
void Scheduler::deliver(ForSweep purpose, Page& page, const Result& result) {
  if (result.report.hasMoreToCome()) return;
  if (!sweeping_ || purpose.number != sweepsStarted_) return;
  page.sweeps[sweeping_->parameter].points.push_back(report::Measurement::of(result.report));
  if (++sweeping_->done == sweeping_->jobs.size()) return sweeping_.reset();
  place({sweeping_->jobs[sweeping_->done], *devices_.device(), purpose});
}

void Scheduler::deliver(ForLadder /*purpose*/, Page& page, Result result) {
  if (result.report.hasMoreToCome() || !page.ladderPlan) return;
  page.ladderPlan->receive(result.order.job, result.order.device, std::move(result.report));
}

void Scheduler::apply(const RunRequest& request) {
  std::visit(Overloaded{
                 [&](ask::RunAgain) { runAgain(); },
                 [&](ask::StartSweep) { startSweep(); },
                 [&](ask::Stop) {
                   sweeping_.reset();
                   queue_.stop();
                 },
             },
             request);
}

void Scheduler::place(const Order& order) {
  lastOrder_ = order;
  queue_.submit(order);
}

Order Scheduler::orderFor(const Page& page) const {
  const report::Device& device = *devices_.device();
  const report::Extras extras{preferences_.careful, page.view == View::Steps};
  Order order{page.lesson->timedJob(page.settings, device.kind, extras, page.edits()), device,
              ForPage{}};
  // A result that watched memory also serves the other views.
  Order watched = order;
  watched.job.extras.watchMemory = true;
  return page.result && page.result->order == watched ? watched : order;
}

void Scheduler::runWhatIsOutdated() {
  const bool showsProperties = screen_.dialog == Dialog::DeviceProperties;
  if (screen_.isOfPlayground() && !showsProperties) return;
  const ExercisePage* exercise = showsProperties ? nullptr : pages_.current().exercise();
  if (sweeping_ && sweeping_->pageOrder == orderFor(pages_.current()) && !showsProperties &&
      exercise == nullptr)
    return;
  stopSweep();
  if (devices_.device() == nullptr) return;
  if (exercise != nullptr) {
    if (exercise->isOutdated()) judgeAnswer(false);
    return;
  }
  Page& page = showsProperties ? *pages_.find(kPropertiesLesson) : pages_.current();
  if (std::exchange(page.sweptEdits, page.edits()) != page.edits()) page.sweeps.clear();
  // Its sampled run or its checks may have given way to another page's run.
  const bool unfinished = isOutdated(page) || page.report()->hasMoreToCome();
  if (unfinished && lastOrder_ != orderFor(page)) place(orderFor(page));
  // The reader's own run goes first, even if it only repeats the last.
  if (showsProperties || isBusy()) return;
  if (const auto run = nextLadderRun(); run && lastOrder_ != run) place(*run);
}

void Scheduler::runAgain() {
  sweeping_.reset();
  if (devices_.device() == nullptr) return;
  Page& page = pages_.current();
  if (page.exercise() != nullptr) return judgeAnswer(true);
  if (page.ladderPlan) page.ladderPlan->forgetTimes();
  place(orderFor(page));
}

// On the simulator whatever the device, since only there can every mistake be seen and counted.
void Scheduler::judgeAnswer(bool evenIfPlaced) {
  ExercisePage& exercise = *pages_.current().exercise();
  const std::string& answer = exercise.answer->offered();
  exercise.wasAsked = true;
  try {
    const Order order = pages_.current().orderToJudge(exercise, answer, devices_.simulator());
    if (evenIfPlaced || lastOrder_ != order) place(order);
  } catch (const Problem& problem) {
    lastOrder_.reset();
    pages_.current().receive(
        exercise, answer,
        answer_check::conclude(
            *exercise.exercise,
            {.error = report::Error{"could-not-run", problem.phrase(), {}, {}, true}}));
  }
}

void Scheduler::startSweep() {
  if (devices_.device() == nullptr) return;
  Page& page = pages_.current();
  sweeping_ = {orderFor(page), page.sweepParameter,
               page.lesson->jobs({page.sweepParameter, {}, page.settings}, devices_.kind(),
                                 {preferences_.careful}, page.edits())};
  page.sweeps[page.sweepParameter] = {page.lesson->id, page.sweepParameter};
  place({sweeping_->jobs.front(), *devices_.device(), ForSweep{++sweepsStarted_}});
}

void Scheduler::stopSweep() {
  if (sweeping_) apply(ask::Stop{});
}

void Scheduler::planLadder(Page& page) {
  if (!page.ladderPlan) return;
  page.ladderPlan->follow({page.settings, page.edits(), *devices_.device(), devices_.simulator(),
                           preferences_.careful});
}

bool Scheduler::isLadderInSight() const {
  const Page& page = pages_.current();
  return page.showsLadder() && screen_.is<CourseScreen>() && !isOutdated(page);
}

void Scheduler::planLadderInSight() {
  if (isLadderInSight()) planLadder(pages_.current());
}

std::optional<Order> Scheduler::nextLadderRun() const {
  const ladder::PlannedRun* run = isLadderInSight() ? pages_.current().ladderPlan->next() : nullptr;
  if (run == nullptr) return std::nullopt;
  return Order{run->job, run->device, ForLadder{}};
}

bool Scheduler::isOutdated(const Page& page) const {
  return devices_.device() == nullptr || !page.result || page.result->order != orderFor(page);
}

bool Scheduler::isReaderWaiting() const {
  return isBusy() && !(lastOrder_ && std::holds_alternative<ForLadder>(lastOrder_->purpose));
}

bool Scheduler::isSettled() const {
  const Page& page = pages_.current();
  if (devices_.device() == nullptr || isBusy() || sweeping_ || hasLadderRunsLeft()) return false;
  return page.exercise() != nullptr ? !page.exercise()->isOutdated() : !isOutdated(page);
}

RunState Scheduler::state() const {
  RunState state{.activity = queue_.activity(),
                 .isOutdated = isOutdated(pages_.current()),
                 .resultsReceived = resultsReceived_};
  // While it is being sampled or checked, the result is there to be read.
  if (state.activity && isReaderWaiting() && state.activity->isNoticeable() &&
      !state.activity->followsResult())
    state.slowActivity = state.activity;
  if (sweeping_) state.sweep = {sweeping_->done, sweeping_->jobs.size()};
  return state;
}

}  // namespace warpbook::session
