// What each request does to a page.
#include <algorithm>

#include "base/overloaded.hpp"
#include "session/page.hpp"
#include "session/standing.hpp"

namespace warpbook::session {
namespace {

void setParameter(Page& page, const ask::SetParameter& request) {
  page.settings.erase(request.name);
  if (request.value) page.settings[request.name] = *request.value;
}

void stepThroughCalls(Page& page, int direction) {
  if (page.view != View::Steps) return page.show(View::Steps);
  page.goToCall(static_cast<std::ptrdiff_t>(page.call) + direction);
}

// Pins the result and the sweep in sight, or lets go of them.
void togglePin(Page& page) {
  const bool wasPinned = page.pinned.has_value();
  page.pinned.reset();
  page.pinnedSweep.reset();
  if (wasPinned || page.report() == nullptr) return;
  page.pinned = report::Measurement::of(*page.report());
  page.pinnedEdits = page.result->order.job.edits;
  if (page.sweeps.contains(page.sweepParameter))
    page.pinnedSweep = page.sweeps.at(page.sweepParameter);
}

void showNextHint(Page& page) {
  const ExercisePage* shown = page.exercise();
  if (shown == nullptr) return;
  int& hints = page.progress.exercises[shown->exercise->id].hints;
  hints = std::min(std::max(hints, 0) + 1, static_cast<int>(shown->text.hints.size()));
}

void toggleSolution(Page& page) {
  ExercisePage* shown = page.exercise();
  if (shown == nullptr || shown->exercise->isHandout) return;
  shown->showsSolution = !shown->showsSolution;
  page.progress.exercises[shown->exercise->id].solutionSeen = true;
}

}  // namespace

void Page::apply(const PageRequest& request) {
  std::visit(
      Overloaded{
          [&](ask::GoToStep wanted) { turnToStep(wanted.index); },
          [&](ask::GoToExercise wanted) { goToExercise(wanted.index); },
          [&](ask::ShowView wanted) { show(wanted.view); },
          [&](const ask::ShowSource& wanted) { source = wanted.name; },
          [&](const ask::ShowPicture& wanted) { picture = wanted.name; },
          [&](const ask::SetParameter& wanted) { setParameter(*this, wanted); },
          [&](const ask::UseSettings& wanted) { settings = wanted.settings; },
          [&](ask::GoToCall wanted) { goToCall(wanted.index); },
          [&](ask::StepThroughCalls wanted) { stepThroughCalls(*this, wanted.direction); },
          [&](const ask::PointAt& wanted) { pointAt(wanted.line); },
          [&](ask::TogglePin) { togglePin(*this); },
          [&](const ask::SweepOver& wanted) { sweepParameter = wanted.parameter; },
          [&](const ask::AnswerQuestion& given) { answerQuestion(*this, given.key, given.answer); },
          [&](ask::RevealStep) { revealed.insert(currentStep().id); },
          [&](ask::ResetSettings) { settings = currentStep().opening.settings; },
          [&](ask::ShowNextHint) { showNextHint(*this); },
          [&](ask::ToggleSolution) { toggleSolution(*this); },
      },
      request);
}

}  // namespace warpbook::session
