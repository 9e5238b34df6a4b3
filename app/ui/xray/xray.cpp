#include "ui/xray/xray.hpp"

#include <algorithm>
#include <utility>

#include "base/problem.hpp"
#include "diagnosis/run_errors.hpp"

namespace warpbook::ui {
namespace {

// While a slider is dragged, a run gets this long to bring its film before a newer one replaces it.
constexpr std::chrono::milliseconds kPatience{400};

Xray::Assembly assemble(const Layout& layout, const report::Device& device, const std::string& ptx,
                        const std::string& symbol, const std::vector<report::SourceFile>& sources,
                        const std::function<bool()>& abandoned) {
  try {
    const std::string sass = toolchain::usualBuilder(layout).sass(ptx, device, {abandoned});
    return {xray::sassListing(sass, symbol, sources)};
  } catch (const toolchain::CompileError& error) {
    return {.problem = report::literal(error.output)};
  } catch (...) {
    return {.problem = diagnosis::explainCurrentException().explanation};
  }
}

}  // namespace

Xray::Xray(Layout layout, Milliseconds timeLimit, std::function<void()> wake)
    : layout_(std::move(layout)), wake_(std::move(wake)), session_(layout_, timeLimit, wake_) {}

void Xray::turnTo(const std::string& page) {
  if (page_ == page) return;
  page_ = page;
  session_.ask(std::nullopt);
  subject_.reset();
  film_.reset();
  report_.reset();
  mark_.reset();
  aim_ = {};
  selection_ = {};
  isAsked_ = hasFilm_ = hasReport_ = isPlaying_ = false;
  isComplete_ = true;
}

void Xray::look(const Page& page, const report::Device& simulator) {
  turnTo(page.name);
  isInSight_ = true;
  simulator_ = simulator;
  if (page.subject != subject_) {
    if (isAsked_ && !hasFilm_ && !isComplete_ && Clock::now() < askedAt_ + kPatience) return;
    subject_ = page.subject;
    conclude_ = page.conclude;
    if (!markIsPending_) mark_.reset();
    rerun();
  }
  if (std::exchange(isAsked_, true)) return;
  hasFilm_ = isComplete_ = false;
  askedAt_ = Clock::now();
  xray::Question question{page.subject, {}, simulator, aim_, !hasReport_};
  if (page.sources) question.sources = page.sources();
  session_.ask(std::move(question));
}

void Xray::rest() {
  isPlaying_ = false;
  if (!std::exchange(isInSight_, false) || isComplete_) return;
  session_.ask(std::nullopt);
  isAsked_ = false;
}

bool Xray::collect() {
  xray::Answer answer = session_.take();
  const bool isNews = answer.film || answer.isComplete;
  isComplete_ |= answer.isComplete;
  if (answer.film && isAsked_) adopt(std::move(answer.film));
  if (answer.report && isAsked_) adopt(std::move(*answer.report));
  if (!isPlaying_ || Clock::now() < nextStepAt_) return isNews;
  nextStepAt_ = Clock::now() + std::chrono::milliseconds(1000 / stepsPerSecond);
  moveTo(static_cast<std::ptrdiff_t>(replay().step()) + 1);
  isPlaying_ = replay().step() < replay().lastStep();
  return true;
}

void Xray::adopt(std::unique_ptr<xray::Film> film) {
  const xray::Trace& trace = film->replay.trace();
  const bool isSameCode =
      film_ && trace.ptx == replay().trace().ptx && trace.symbol == replay().trace().symbol;
  // A first look starts where the block first touches memory, which has something to show.
  const std::size_t first = trace.requests.empty() ? 0 : trace.requests.front().step;
  const std::size_t like = film_ ? xray::stepLike(film->replay, replay()) : first;
  const std::size_t step = like == 0 && film_ && replay().step() != 0 ? first : like;
  film_ = std::move(film);
  hasFilm_ = true;
  aim_.block = trace.block;
  if (!isSameCode) {
    ptx_ = xray::ptxListing(trace.ptx, trace.symbol, film_->sources);
    sass_.reset();
  }
  chooseThread(selection_.thread);
  moveTo(static_cast<std::ptrdiff_t>(step));
  placeMark();
}

void Xray::adopt(report::Report report) {
  const bool aimedTooFar =
      !hasFilm_ && !report.error && aim_.launch > 0 && aim_.launch >= report.launches.size();
  report_ = conclude_ ? conclude_(std::move(report)) : std::move(report);
  hasReport_ = true;
  if (aimedTooFar) return aimAt({});
  if (hasFilm_) return;
  film_.reset();
  isPlaying_ = false;
}

report::Values Xray::values() const {
  const auto* job = subject_ ? std::get_if<report::Job>(&subject_->job) : nullptr;
  return job != nullptr ? job->values : report::Values{};
}

void Xray::aimAt(const xray::Aim& aim) {
  if (std::exchange(aim_, aim) == aim) return;
  isAsked_ = false;
  mark_.reset();
}

void Xray::goTo(const std::string& page, const report::Finding& finding) {
  Mark mark{finding};
  turnTo(page);
  aimAt({finding.culprit->launch, finding.culprit->thread.block});
  mark_ = std::move(mark);
  markIsPending_ = true;
  // Out of sight, the subject may have changed since the film was made.
  if (!isInSight_) isAsked_ = false;
  if (!isOutdated()) placeMark();
}

void Xray::goToNextFinding(int direction) {
  if (!hasReport_) return;
  std::vector<report::Finding> findings = report_->findings;
  std::erase_if(findings, [](const report::Finding& finding) { return !finding.culprit; });
  if (direction < 0) std::ranges::reverse(findings);
  auto next =
      std::ranges::find_if(findings, [&](const auto& finding) { return isMarked(finding); });
  next = next == findings.end() || next + 1 == findings.end() ? findings.begin() : next + 1;
  if (next != findings.end()) goTo(*next);
}

bool Xray::isMarked(const report::Finding& finding) const {
  return mark_ && mark_->finding.kind == finding.kind && mark_->finding.culprit == finding.culprit;
}

void Xray::placeMark() {
  if (!std::exchange(markIsPending_, false) || !mark_) return;
  mark_->moment = xray::momentOf(replay(), mark_->finding);
  if (mark_->moment) return goTo(mark_->moment->own);
  seek(static_cast<std::ptrdiff_t>(replay().lastStep()));
}

void Xray::goTo(const xray::Side& side) {
  if (side.thread.block != replay().trace().block)
    return goTo(xray::fromTheOtherSide(mark_->finding));
  if (!side.step) return;
  chooseThread(side.thread.thread);
  seek(static_cast<std::ptrdiff_t>(*side.step));
}

void Xray::moveTo(std::ptrdiff_t step) {
  film_->replay.seek(step);
  selection_.request.reset();
  // The start and the end have no line of their own, but the file should stay in sight.
  const std::size_t near = std::clamp<std::size_t>(
      replay().step(), 1, std::max<std::size_t>(replay().lastStep(), 2) - 1);
  if (near > replay().lastStep()) return;
  select(replay().lineAt(near));
}

void Xray::seek(std::ptrdiff_t step) {
  isPlaying_ = false;
  moveTo(step);
}

void Xray::stepToBarrier(int direction) {
  seek(static_cast<std::ptrdiff_t>(xray::barrierFrom(replay(), direction)));
}

void Xray::runTo(const report::SourceLine& line) {
  if (const auto step = xray::nextRunOf(replay(), line)) seek(static_cast<std::ptrdiff_t>(*step));
}

void Xray::select(const report::SourceLine& line) {
  if (line.line == 0) return;
  selection_.line = line;
  ++selection_.revealed;
}

void Xray::chooseThread(std::uint32_t thread) {
  selection_.thread = std::min(thread, replay().trace().threads() - 1);
  selection_.request.reset();
}

void Xray::togglePlaying() {
  isPlaying_ = !isPlaying_;
  if (isPlaying_ && replay().step() == replay().lastStep()) moveTo(0);
  nextStepAt_ = Clock::now();
}

std::optional<double> Xray::secondsToNextStep() const {
  if (!isPlaying_) return std::nullopt;
  return std::max(std::chrono::duration<double>(nextStepAt_ - Clock::now()).count(), 0.001);
}

const Xray::Assembly* Xray::sass() {
  if (!sass_) {
    const xray::Trace& trace = replay().trace();
    sass_ = std::make_unique<Task<Assembly>>(
        std::bind_front(assemble, layout_, simulator_, trace.ptx, trace.symbol, film_->sources),
        wake_);
  }
  return sass_->result();
}

}  // namespace warpbook::ui
