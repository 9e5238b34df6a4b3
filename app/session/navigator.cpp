#include "session/navigator.hpp"

#include <utility>

#include "base/overloaded.hpp"
#include "base/problem.hpp"
#include "session/standing.hpp"

namespace warpbook::session {
namespace {

XrayScreen xrayScreenOf(const Screen& screen) {
  return screen.isOfPlayground() ? XrayScreen{PlaygroundScreen{}} : XrayScreen{CourseScreen{}};
}

std::string xrayNameOf(const Playground& playground) {
  return playground.folder() / join(playground.files(), " ");
}

std::string xrayNameOf(const Page& page) {
  return page.exercise() != nullptr ? page.exercise()->answer->path() : page.lesson->id;
}

// The block of its first finding, or else the first launch of the case that failed or missed a
// goal.
xray::Aim aimAtFailure(const ExercisePage& exercise) {
  if (!exercise.judgement || exercise.judgement->cases.empty()) return {};
  const answer_check::Judgement& judgement = *exercise.judgement;
  for (const report::Finding& finding : judgement.report.findings) {
    if (finding.culprit && finding.isError())
      return {finding.culprit->launch, finding.culprit->thread.block};
  }
  if (judgement.failedCase() != nullptr) return {judgement.failedCase()->firstLaunch};
  for (const answer_check::GoalResult& goal : judgement.goals) {
    if (!goal.met && goal.goal.inCase <= judgement.cases.size())
      return {judgement.cases[goal.goal.inCase - 1].firstLaunch};
  }
  return {};
}

std::vector<report::SourceLine> litLinesOf(const Page& page) {
  const course::Step& step = page.currentStep();
  std::vector<report::SourceLine> lines;
  if (!step.source || page.documents[*step.source]->isEdited()) return lines;
  for (const int line : step.litLines) {
    lines.push_back({page.documents[*step.source]->path(), line});
  }
  return lines;
}

// Nothing for an answer that is too large, or a program that did not run.
std::optional<Xray::Target> xrayTargetOf(const Page& page) {
  const auto sources = [&page] { return page.textsOffered(); };
  const ExercisePage* exercise = page.exercise();
  if (exercise == nullptr) {
    return Xray::Target{
        xrayNameOf(page),
        {page.lesson->job(page.settings, report::DeviceKind::Simulator, {}, page.edits())},
        sources,
        {},
        {},
        litLinesOf(page)};
  }
  const std::string& answer = exercise->answer->offered();
  if (answer.size() > answer_check::largestAnswerTo(*exercise->exercise)) return std::nullopt;
  if (exercise->exercise->program) {
    if (exercise->isOutdated() || !exercise->judgement) return Xray::Target{xrayNameOf(page)};
    if (!exercise->judgement->shownJob) return std::nullopt;
    return Xray::Target{.name = xrayNameOf(page),
                        .subject = {*exercise->judgement->shownJob},
                        .firstAim = aimAtFailure(*exercise)};
  }
  // The X-ray keeps this, perhaps for longer than a pack's page lives.
  const std::shared_ptr<const course::Exercise> judged(page.lesson, exercise->exercise);
  return Xray::Target{xrayNameOf(page),
                      {answer_check::jobFor(*judged, answer)},
                      sources,
                      [judged](report::Report report) {
                        return answer_check::conclude(*judged, std::move(report)).report;
                      },
                      aimAtFailure(*exercise)};
}

}  // namespace

void Navigator::apply(const ScreenRequest& request) const {
  std::visit(
      Overloaded{
          [&](ask::OpenLesson lesson) { openLesson(lesson.index); },
          [&](ask::ChangeLesson change) { openLesson(pages.openIndex() + change.direction); },
          [&](ask::Turn wanted) { turn(wanted.direction); },
          [&](ask::ShowStart) {
            scheduler.stopSweep();
            screen.page = StartScreen{};
          },
          [&](ask::Continue) { openLesson(pages.openIndex()); },
          [&](const ask::OpenPlace& place) { openPlace(place); },
          [&](const ask::ReviewQuestion& given) {
            if (Page* page = pages.at(given.lesson)) reviewQuestion(*page, given.key, given.answer);
          },
          [&](ask::Maximise wanted) {
            preferences.maximised = preferences.maximised == wanted.pane ? Pane::None : wanted.pane;
          },
          [&](ask::ShowPlayground) { showPlayground(); },
          [&](ask::TogglePlayground) {
            screen.isOfPlayground() ? openLesson(pages.openIndex()) : showPlayground();
          },
          [&](const ask::OpenProgram& program) { openProgram(program.paths); },
          [&](ask::ToggleXray) { screen.is<XrayScreen>() ? closeXray() : openXray(); },
          [&](const ask::ShowDialog& wanted) {
            // The Playground's page has nothing to search but its file.
            if (wanted.dialog == Dialog::Search && screen.is<PlaygroundScreen>() &&
                !playground.isEmpty() && wanted.isByKey) {
              playground.cues().insert(Cue::FindInEditor);
              return;
            }
            screen.dialog = wanted.dialog;
            screen.searchedFor = wanted.searchedFor;
          },
          [&](ask::EnterEditor) {
            closeXray();
            if (screen.isOfPlayground()) {
              playground.cues().insert(Cue::EnterEditor);
              return;
            }
            Page& page = pages.current();
            if (page.source.empty() && !page.exerciseIndex) return;
            if (preferences.maximised != Pane::Code) preferences.maximised = Pane::None;
            page.cues.insert(Cue::EnterEditor);
            preferences.presentsSource |= preferences.presenting;
          },
          [&](ask::Escape) { escape(); },
          [&](ask::Run) { run(); },
          [&](const ask::SelectFinding& finding) { selectFinding(finding); },
          [&](ask::SelectNextFinding next) { selectNextFinding(next.direction); },
          [&](ask::InspectFinding finding) { inspectFinding(finding.index); },
          [&](const ask::GoToLine& place) {
            screen.isOfPlayground() ? playground.apply(ask::PointAtProgramLine{place.line})
                                    : pages.current().pointAt(place.line);
          },
          [&](const ask::VisitStep& step) { detour.visit(step, pages, screen); },
          [&](ask::EndVisit end) {
            if (end.goesBack) scheduler.stopSweep();
            end.goesBack ? detour.goBack(pages, screen) : detour.end();
          },
      },
      request);
}

void Navigator::openLesson(std::size_t index) const {
  if (index >= pages.all().size()) return;
  pages.open(index);
  screen.page = CourseScreen{};
}

void Navigator::turn(int direction) const {
  if (screen.is<CourseScreen>() || screen.is<XrayScreen>()) pages.turn(direction);
  screen.page = CourseScreen{};
}

void Navigator::openPlace(const ask::OpenPlace& place) const {
  Page* page = pages.at(place.lesson);
  if (page == nullptr) return;
  openLesson(place.lesson);
  if (place.exercise && *place.exercise < page->exercises.size()) {
    page->goToExercise(*place.exercise);
  } else if (place.step < page->lesson->steps.size()) {
    page->turnToStep(place.step);
  }
}

void Navigator::showPlayground() const {
  scheduler.stopSweep();
  screen.page = PlaygroundScreen{};
}

void Navigator::openProgram(const std::vector<Path>& paths) const {
  try {
    playground.open(paths);
    showPlayground();
  } catch (const Problem& problem) {
    messages.warn(problem.phrase());
  }
}

void Navigator::offerDocumentsInSight() const {
  for (editing::Document* document : pages.current().documentsInSight()) {
    documents.offer(*document);
  }
}

void Navigator::openXray() const {
  if (screen.is<StartScreen>() || (screen.isOfPlayground() && playground.isEmpty())) return;
  // It is of the text in sight, and not of an older one.
  screen.isOfPlayground() ? playground.aimXray() : offerDocumentsInSight();
  screen.page = xrayScreenOf(screen);
}

void Navigator::closeXray() const {
  if (const auto* shown = std::get_if<XrayScreen>(&screen.page))
    std::visit([&](auto behind) { screen.page = behind; }, shown->of);
}

void Navigator::aimXray(const DeviceSelection& devices) const {
  if (!screen.is<XrayScreen>() || devices.device() == nullptr) return xray.rest();
  if (screen.isOfPlayground())
    return xray.look({xrayNameOf(playground), playground.subject()}, devices.chosenSimulator());
  const std::optional<Xray::Target> target = xrayTargetOf(pages.current());
  if (!target) return closeXray();
  ExercisePage* exercise = pages.current().exercise();
  if (exercise == nullptr) return xray.look(*target, devices.chosenSimulator());
  // Only its verdict tells which case to look at.
  exercise->wasAsked = true;
  if (exercise->isOutdated()) return xray.await(target->name);
  // An answer is traced on the card that judged it.
  xray.look(*target, devices.simulator());
}

void Navigator::run() const {
  if (screen.is<StartScreen>()) return openLesson(pages.openIndex());
  if (screen.isOfPlayground()) return playground.apply(ask::RunProgram{ProgramMode::Run});
  offerDocumentsInSight();
  xray.rerun();
  scheduler.apply(ask::RunAgain{});
}

void Navigator::escape() const {
  if (std::exchange(preferences.maximised, Pane::None) != Pane::None) return;
  if (screen.is<XrayScreen>()) return closeXray();
  if (screen.isOfPlayground() && playground.isBusy()) return playground.apply(ask::StopProgram{});
  if (scheduler.isReaderWaiting()) return scheduler.apply(ask::Stop{});
  preferences.presenting = false;
}

void Navigator::selectFinding(const ask::SelectFinding& request) const {
  if (screen.isOfPlayground()) return playground.selectFinding(request.index, request.side);
  pages.current().selectFinding(request.index, request.side);
}

void Navigator::selectNextFinding(int direction) const {
  if (screen.is<XrayScreen>()) return xray.goToNextFinding(direction);
  if (screen.isOfPlayground()) return playground.selectNextFinding(direction);
  pages.current().selectNextFinding(direction);
}

// Only a kernel's finding has a moment to go to.
void Navigator::inspectFinding(std::size_t index) const {
  const bool ofProgram = screen.isOfPlayground();
  const report::Report* report = ofProgram ? playground.report() : pages.current().reportInSight();
  if (report == nullptr || index >= report->findings.size() || !report->findings[index].culprit)
    return;
  screen.page = xrayScreenOf(screen);
  xray.goTo(ofProgram ? xrayNameOf(playground) : xrayNameOf(pages.current()),
            report->findings[index]);
}

}  // namespace warpbook::session
