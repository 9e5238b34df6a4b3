#include "session/profiler.hpp"

#include <algorithm>
#include <utility>

namespace warpbook::session {
namespace {

// The judge chooses the grid, makes the copies, and repeats its small cases most often.
void focusOnAnswer(const std::string& answer, report::Speed& speed) {
  std::ranges::stable_sort(speed.kernels, std::greater(), &report::KernelSpeed::microseconds);
  std::erase_if(speed.slowdowns, [&](const report::Slowdown& slowdown) {
    return slowdown.where.file != answer || slowdown.kind == report::SlowdownKind::SmallGrid;
  });
}

void fileProfile(Result result, const std::vector<editing::Document*>& documents, PageSpeed& kept) {
  report::Report& report = result.report;
  kept.answered = result.order;
  kept.problem = {};
  if (report.sampled && report.sampled->error) kept.problem = report.sampled->error->explanation;
  if (report.error) kept.problem = report.error->explanation;
  if (!report.speed && kept.problem.empty()) kept.problem = {"speed_tab.nothing_came"};
  if (!kept.problem.empty()) return;

  Profile profile{std::move(*report.speed), report.device,
                  report.sampled ? report.sampled->values : report.values};
  const report::Edits& edits = result.order.job.edits;
  for (const editing::Document* document : documents) {
    if (document->isGone()) continue;
    const auto edit = edits.find(document->path());
    profile.sources.push_back(
        {document->path(), edit != edits.end() ? edit->second : document->courseText()});
  }
  kept.record.add(std::move(profile));
}

// It is then ordered again, and this result says nothing about the code.
bool hasGivenWay(const report::Report& report) {
  const auto isStop = [](const auto& error) { return error && error->name == "stopped"; };
  return isStop(report.error) || (report.sampled && isStop(report.sampled->error));
}

void deliverProfile(Result result, Page& page) {
  const auto* purpose = std::get_if<ForExercise>(&result.order.purpose);
  if (purpose == nullptr) return fileProfile(std::move(result), page.documents, page.speed);
  const auto exercise = std::ranges::find(
      page.exercises, purpose->id, [](const ExercisePage& each) { return each.exercise->id; });
  if (exercise == page.exercises.end()) return;
  if (result.report.speed) focusOnAnswer(exercise->answer->path(), *result.report.speed);
  fileProfile(std::move(result), {exercise->answer}, exercise->speed);
}

}  // namespace

bool Profiler::collect() {
  std::vector<Result> results = queue_.takeResults();
  for (Result& result : results) {
    if (hasGivenWay(result.report) || result.report.hasMoreToCome() || result.order != placed_)
      continue;
    placed_.reset();
    if (Page* page = pages_.find(result.order.job.lesson)) deliverProfile(std::move(result), *page);
  }
  return !results.empty();
}

void Profiler::runIfWanted() {
  Page& page = pages_.current();
  // A run that the reader repeats is profiled anew.
  if (scheduler_.isReaderWaiting()) page.speedInSight().answered.reset();
  std::optional<Order> order = scheduler_.isSettled() ? orderFor(page) : std::nullopt;
  if (order && (order == page.speedInSight().answered || !isWanted(*order))) order.reset();
  revealLine(page);
  if (order == placed_) return;
  if (placed_) queue_.stop();
  placed_ = order;
  if (order) queue_.submit(std::move(*order));
}

// When a profile comes into sight, so do its marks in the source.
void Profiler::revealLine(Page& page) {
  const Profile* profile = page.view == View::Speed ? state().current() : nullptr;
  if (std::exchange(shown_, profile) != profile && profile != nullptr)
    page.pointAt(profile->firstLineToSee());
}

// Unasked, it neither repeats a long launch nor holds up the one link to another computer.
bool Profiler::isWanted(const Order& order) const {
  if (!screen_.is<CourseScreen>()) return false;
  return pages_.current().view == View::Speed ||
         (looksAhead_ && order.job.longestLaunchMs == 0 && order.device.host.empty());
}

bool Profiler::isOutdated(const Page& page) const {
  return page.exercise() != nullptr ? page.exercise()->isOutdated() : scheduler_.isOutdated(page);
}

std::optional<Order> Profiler::orderFor(const Page& page) const {
  if (devices_.device() == nullptr) return std::nullopt;
  if (const ExercisePage* exercise = page.exercise()) {
    if (!exercise->isRight() || exercise->exercise->program) return std::nullopt;
    Order order{answer_check::jobFor(*exercise->exercise, exercise->judged),
                devices_.chosenSimulator(), ForExercise{exercise->exercise->id}};
    order.job.extras = {.profiled = true};
    return order;
  }
  if (page.report() == nullptr || page.report()->failed()) return std::nullopt;
  Order order = page.result->order;
  order.job.extras.watchMemory = false;
  order.job.extras.profiled = true;
  return order;
}

SpeedState Profiler::state() const {
  const Page& page = pages_.current();
  const PageSpeed& kept = page.speedInSight();
  if (isOutdated(page)) return {kept.record, Freshness::Coming};
  if (const ExercisePage* exercise = page.exercise(); exercise != nullptr && exercise->isRight() &&
                                                      exercise->judgement->report.speed &&
                                                      exercise->exercise->program)
    return {kept.record, Freshness::Current};
  const std::optional<Order> order = orderFor(page);
  if (!order) return {kept.record, Freshness::Refused};
  if (order != kept.answered) return {kept.record, Freshness::Coming};
  return {kept.record, kept.problem.empty() ? Freshness::Current : Freshness::Failed, kept.problem};
}

bool Profiler::isAwaited() const {
  return screen_.is<CourseScreen>() && pages_.current().view == View::Speed &&
         state().freshness == Freshness::Coming;
}

}  // namespace warpbook::session
