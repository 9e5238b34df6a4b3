// The part of Workbook that orders runs and takes in their results.
#include <algorithm>

#include "ui/workbook.hpp"

namespace warpbook::ui {
namespace {

constexpr int kLadderSeries = -1;  // sweeps count theirs from 1

}  // namespace

bool Workbook::collect() {
  const bool justSurveyed = !surveyed_ && devices() != nullptr;
  if (justSurveyed) {
    surveyed_ = true;
    if (!devices()->problem.empty()) throw Problem(devices()->problem);
    useDevice(devices()->initial.device);
  }
  const bool linkChanged = followLink();
  const bool packsChanged = packWatch_.takeChange();
  if (packsChanged) reloadPacks();
  std::vector<runner::Result> results = runner_.takeResults();
  for (runner::Result& result : results) {
    deliver(std::move(result));
  }
  if (!results.empty() && compilesAhead_ && !compilingAhead_ && device_->host.empty()) {
    std::vector<report::Recipe> recipes;
    for (std::size_t ahead = 1; ahead < pages_.size(); ++ahead) {
      recipes.push_back(pages_[(current_ + ahead) % pages_.size()].lesson->recipe);
    }
    compilingAhead_ = std::make_unique<Task<bool>>(
        std::bind_front(compileAhead, layout_, recipes, *device_), [] {});
  }
  if (openingOutside_ && openingOutside_->result() != nullptr) {
    const report::Phrase failure = *std::exchange(openingOutside_, nullptr)->result();
    if (!failure.empty()) {
      std::erase_if(messages_, [](const Message& message) { return !message.isWarning; });
      warn(failure);
    }
  }
  const bool programEnded = playground_.collect();
  const bool xrayMoved = xray_.collect();
  return desk_.collect() || xrayMoved || justSurveyed || !results.empty() || programEnded ||
         linkChanged || packsChanged;
}

void Workbook::deliver(runner::Result result) {
  // A sweep or a ladder shows a run only once its verdict is known.
  if (result.order.series != 0 && result.report.checks == report::Checks::Pending) return;
  if (result.order.series > 0) return continueSweep(result);
  const report::Job& job = result.order.job;
  const auto found =
      std::ranges::find(pages_, job.lesson, [](const Page& each) { return each.lesson->id; });
  // A pack may have been saved meanwhile.
  if (found == pages_.end()) return;
  Page& owner = *found;
  if (result.order.series == kLadderSeries) {
    if (owner.ladderPlan)
      owner.ladderPlan->receive(job, result.order.device, std::move(result.report));
    return;
  }
  ++resultsReceived_;
  for (ExercisePage& exercise : owner.exercises) {
    if (const auto answer = job.edits.find(exercise.answer->path()); answer != job.edits.end())
      return owner.receive(exercise, answer->second, std::move(result.report));
  }
  if (job.recipe.sealed || job.revision != owner.lesson->revision) return;
  owner.receive(std::move(result));
  planLadder(owner);
}

std::optional<report::Job> Workbook::jobInSight(report::DeviceKind device) {
  Page& shown = page();
  if (const ExercisePage* exercise = shown.exercise()) {
    const std::string& answer = exercise->answer->offered();
    if (answer.size() > answer_check::kLargestAnswer) return std::nullopt;
    return answer_check::jobFor(*exercise->exercise, answer);
  }
  return shown.lesson->job(shown.settings, device, {}, shown.edits());
}

runner::Order Workbook::orderFor(const Page& shown) const {
  // A result that watched memory also serves the other views.
  const report::Extras extras{preferences_.careful, shown.view == View::Steps};
  runner::Order order{shown.lesson->job(shown.settings, device_->kind, extras, shown.edits()),
                      *device_};
  runner::Order watched = order;
  watched.job.extras.watchMemory = true;
  return shown.result && shown.result->order == watched ? watched : order;
}

std::optional<process::Activity> Workbook::slowActivity() const {
  if (isRunningLadder()) return std::nullopt;
  const std::optional<process::Activity> current = activity();
  // While it is being checked, the result is there to be read.
  if (!current || current->stage == process::Activity::Stage::Checking) return std::nullopt;
  return current->isNoticeable() ? current : std::nullopt;
}

bool Workbook::isRunningLadder() const { return lastOrder_ && lastOrder_->series == kLadderSeries; }

bool Workbook::isOutdated(const Page& shown) const {
  return !device_ || !shown.result || shown.result->order != orderFor(shown);
}

bool Workbook::isSettled() {
  const ExercisePage* exercise = page().exercise();
  return !activity() && !sweeping_ && !nextLadderRun() &&
         (exercise != nullptr ? device_ && !exercise->isOutdated() : !isOutdated(page()));
}

void Workbook::planLadder(Page& owner) {
  if (!owner.ladderPlan) return;
  owner.ladderPlan->follow(
      {owner.settings, owner.edits(), *device_, devices()->simulator, preferences_.careful});
}

std::optional<runner::Order> Workbook::nextLadderRun() {
  Page& shown = page();
  if (!shown.showsLadder() || showsPlayground_ || showsXray() || isOutdated(shown))
    return std::nullopt;
  planLadder(shown);
  const ladder::PlannedRun* run = shown.ladderPlan->next();
  if (run == nullptr) return std::nullopt;
  return runner::Order{run->job, run->device, kLadderSeries};
}

void Workbook::place(const runner::Order& order) {
  lastOrder_ = order;
  runner_.submit(order);
}

void Workbook::stop() {
  sweeping_.reset();
  runner_.stop();
}

void Workbook::startSweep() {
  if (!device_) return;
  Page& shown = page();
  sweeping_ = {orderFor(shown), shown.sweepParameter,
               shown.lesson->jobs({shown.sweepParameter, {}, shown.settings}, device_->kind,
                                  {preferences_.careful}, shown.edits())};
  shown.sweeps[shown.sweepParameter] = {shown.lesson->id, shown.sweepParameter};
  place({sweeping_->jobs.front(), *device_, ++sweepsStarted_});
}

void Workbook::continueSweep(const runner::Result& result) {
  if (!sweeping_ || result.order.series != sweepsStarted_) return;
  page().sweeps[sweeping_->parameter].points.push_back(report::Measurement::of(result.report));
  if (++sweeping_->done == sweeping_->jobs.size()) return sweeping_.reset();
  place({sweeping_->jobs[sweeping_->done], *device_, sweepsStarted_});
}

std::optional<report::Progress> Workbook::sweepProgress() const {
  return sweeping_ ? std::optional(report::Progress{sweeping_->done, sweeping_->jobs.size()})
                   : std::nullopt;
}

void Workbook::runIfOutdated() {
  if (device_) playground_.startIfAsked(*device_, devices()->simulator);
  aimXray();
  if (showsPlayground_ && !showsProperties_) return;
  const ExercisePage* exercise = showsProperties_ ? nullptr : page().exercise();
  if (sweeping_ && sweeping_->pageOrder == orderFor(page()) && !showsProperties_ &&
      exercise == nullptr)
    return;
  if (sweeping_) stop();
  if (!device_) return;
  if (exercise != nullptr) {
    if (exercise->isOutdated()) judgeAnswer(false);
    return;
  }
  Page& shown = showsProperties_ ? *propertiesPage() : page();
  if (std::exchange(shown.sweptEdits, shown.edits()) != shown.edits()) shown.sweeps.clear();
  // Its checks may have given way to another page's run.
  const bool unfinished = isOutdated(shown) || shown.report()->checks == report::Checks::Pending;
  if (unfinished && lastOrder_ != orderFor(shown)) place(orderFor(shown));
  // The reader's own run goes first, even if it only repeats the last.
  if (showsProperties_ || activity()) return;
  if (const auto run = nextLadderRun(); run && lastOrder_ != run) place(*run);
}

// On the simulator whatever the device, since only there can every mistake be seen and counted.
void Workbook::judgeAnswer(bool evenIfPlaced) {
  ExercisePage& exercise = *page().exercise();
  const std::string& answer = exercise.answer->offered();
  try {
    const runner::Order order{answer_check::jobFor(*exercise.exercise, answer),
                              devices()->simulator};
    if (evenIfPlaced || lastOrder_ != order) place(order);
  } catch (const Problem& problem) {
    lastOrder_.reset();
    page().receive(exercise, answer,
                   {.error = report::Error{"could-not-run", problem.phrase(), {}, {}, true}});
  }
}

void Workbook::runAgain() {
  sweeping_.reset();
  if (!device_) return;
  if (page().exercise() != nullptr) return judgeAnswer(true);
  if (page().ladderPlan) page().ladderPlan->forgetTimes();
  place(orderFor(page()));
}

void Workbook::runEdits() {
  for (Document* document : page().documentsInSight()) {
    desk_.offer(*document);
  }
  xray_.rerun();
  runAgain();
}

std::vector<report::SourceFile> Workbook::textsRun() {
  std::vector<report::SourceFile> files;
  for (const Document* document : page().documentsInSight()) {
    if (!document->isGone()) files.push_back({document->path(), page().textRun(*document)});
  }
  return files;
}

void Workbook::selectFinding(std::size_t index, const std::optional<report::SourceLine>& side) {
  Page& shown = page();
  shown.finding = index;
  shown.scrollFinding = !side;
  shown.pointAt(side.value_or(shown.reportInSight()->findings[index].where));
}

}  // namespace warpbook::ui
