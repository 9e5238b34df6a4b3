#include "ui/views/exercise_view.hpp"

#include <algorithm>
#include <utility>

#include "ui/draw/frame_trace.hpp"
#include "ui/prose/prose_view.hpp"
#include "ui/views/page_document.hpp"
#include "ui/views/panes.hpp"
#include "ui/views/step_view.hpp"
#include "ui/views/verdict_view.hpp"

namespace warpbook::ui {
namespace {

constexpr const char* kSolutionTab = "solution";

void drawAside(const std::string& title, const std::vector<course::Block>& blocks, ImU32 colour,
               const Reading& reading) {
  const ImVec2 top = ImGui::GetCursorScreenPos();
  ImGui::Indent(px(14));
  paragraph(title, strong(kBodyType));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
  drawProse(blocks, reading);
  ImGui::Unindent(px(14));
  Box{top, {px(3), ImGui::GetCursorScreenPos().y - top.y - px(8)}}.fill(colour, px(2));
}

bool buttonAtLeft(const std::string& name, Box& row, const std::string& label, Emphasis emphasis) {
  return button(name, row.cutLeft(std::min(row.size.x, buttonWidth(label)), px(6)), label,
                emphasis);
}

// The lines that an answer has to write or change.
std::set<int> linesBeyondStarter(const ExercisePage& shown) {
  std::set<int> lines;
  for (const DiffLine& line :
       diffLines(editing::linesOf(shown.answer->courseText()), editing::linesOf(shown.solution))) {
    if (line.before == 0) lines.insert(line.after);
  }
  return lines;
}

// In a starter that is untouched: the first line to replace, or else the line above the gap.
std::set<int> linesToFillIn(const ExercisePage& shown) {
  if (shown.exercise->kind != course::ExerciseKind::FillIn || shown.answer->isEdited() ||
      shown.exercise->isHandout)
    return {};
  int above = 1;
  for (const DiffLine& line :
       diffLines(editing::linesOf(shown.answer->courseText()), editing::linesOf(shown.solution))) {
    if (line.before == 0) return {above};
    if (line.after == 0) return {line.before};
    above = line.before;
  }
  return {};
}

}  // namespace

void ExerciseView::draw(const OpenPage& open, Box box, Requests& asked) {
  const ExercisePage& shown = *open.page.exercise();
  const auto drawPane = [&](Pane pane, const Box& card) {
    if (pane == Pane::Text) drawTask(open, shown, card, asked);
    if (pane == Pane::Code) drawAnswer(open, shown, card, asked);
    if (pane == Pane::Picture || pane == Pane::Details)
      drawVerdict(open, shown, card, speed_, asked);
    offerToMaximise(pane, card, open, asked);
  };
  if (const Pane pane = open.preferences.maximised; pane != Pane::None) {
    const Rescaled larger(maximisedScale(pane, false, open.preferences));
    return drawPane(pane, box);
  }
  const ImVec2 whole = box.size;
  Box task = box.cutLeft(whole.x * taskWidthShare_);
  splitter("task-and-answer", box.cutLeft(px(kGap)), whole.x, taskWidthShare_);
  taskWidthShare_ = std::clamp(taskWidthShare_, 0.25F, 0.55F);
  if (open.preferences.enlargesEditor && !open.preferences.presenting) {
    drawPane(Pane::Text, task.cutTop(whole.y / 2, px(kGap)));
    drawPane(Pane::Code, box);
    return drawPane(Pane::Picture, task);
  }
  drawPane(Pane::Text, task);

  // Until the reader drags the gap, a short answer leaves room to the verdict.
  const float wanted =
      shown.exercise->isHandout
          ? whole.y
          : px(150) + px(20) * static_cast<float>(editing::linesOf(shown.solution).size());
  const float most = open.page.view == View::Speed ? 0.47F : 0.6F;
  const float goals = px(95) + px(26) * static_cast<float>(shown.exercise->goals.size());
  const float beforeCheck = std::max(most, 1 - goals / whole.y);
  const float share = answerHeightShare_.value_or(
      std::clamp(wanted / whole.y, 0.45F, shown.judgement ? most : beforeCheck));
  drawPane(Pane::Code, box.cutTop(whole.y * share));
  float dragged = share;
  splitter("answer-and-verdict", box.cutTop(px(kGap)), whole.y, dragged);
  if (dragged != share) answerHeightShare_ = dragged;
  drawPane(Pane::Picture, box);
}

void ExerciseView::drawTask(const OpenPage& open, const ExercisePage& shown, const Box& box,
                            Requests& asked) {
  const Panel card("task", box, Panel::Look::Card, kNoScrolling);
  const Strings& say = open.say;
  const Page& page = open.page;
  drawTurning(open,
              say("practice.number", std::to_string(*page.exerciseIndex + 1),
                  std::to_string(page.exercises.size())),
              asked);
  if (std::exchange(lastDrawn_, &shown) != &shown) {
    ImGui::SetNextWindowScroll({0, 0});
    tab_.clear();
    askedForSolution_ = false;
  }
  Box body = remainingBox();
  body.cutLeft(px(4));
  const Panel scrolling("text", body);
  scrollByKeys(ImGuiMod_Ctrl);
  const bool passed = page.progressOf(shown).passed;
  paragraph(say("exercise.kind." + course::nameOf(shown.exercise->kind)) +
                (passed ? " · " + say("practice.passed") : ""),
            strong(kSmallType, passed ? colours().good : colours().accent));
  paragraph(shown.exercise->title(open.preferences.language), strong(kLargeType));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 8));
  drawProse(shown.text.task, Reading(open.pages.glossary(), nullptr, say, asked));
  drawHelp(open, shown, asked);
  ImGui::PopStyleVar();
  offerMoreBelow(say("reading.more"));
}

void ExerciseView::drawHelp(const OpenPage& open, const ExercisePage& shown, Requests& asked) {
  const Strings& say = open.say;
  const Page& page = open.page;
  const saved::ExerciseProgress progress = page.progressOf(shown);
  const auto all = static_cast<int>(shown.text.hints.size());
  const int hints = std::clamp(progress.hints, 0, all);
  const Reading reading(open.pages.glossary(), nullptr, say, asked);
  float newest = ImGui::GetCursorPosY();
  for (int hint = 0; hint < hints; ++hint) {
    newest = ImGui::GetCursorPosY();
    drawAside(say("practice.hint", std::to_string(hint + 1), std::to_string(all)),
              shown.text.hints[hint], colours().group(1), reading);
  }
  if (shown.showsSolution) {
    newest = ImGui::GetCursorPosY();
    drawAside(say("practice.explanation"), shown.text.explanation, colours().good, reading);
  }
  if (askedForSolution_) notice(say("practice.sure"), colours().warning);
  if (std::exchange(revealsEnd_, false)) ImGui::SetScrollY(newest);
  trace::state("hints", std::to_string(hints));

  Box row = takeRow(px(kControlHeight));
  if (hints < all && !askedForSolution_ &&
      buttonAtLeft("hint", row, say(hints == 0 ? "practice.first_hint" : "practice.next_hint"),
                   Emphasis::Outlined)) {
    asked.emplace_back(ask::ShowNextHint{});
    revealsEnd_ = true;
  }
  const char* label = shown.showsSolution ? "practice.hide_solution" : "practice.show_solution";
  if (askedForSolution_ &&
      buttonAtLeft("keep-trying", row, say("practice.keep_trying"), Emphasis::Outlined))
    askedForSolution_ = false;
  if (!shown.exercise->isHandout && buttonAtLeft("solution", row, say(label), Emphasis::Plain)) {
    askedForSolution_ = !askedForSolution_ && !progress.passed && !progress.solutionSeen;
    if (!askedForSolution_) {
      asked.emplace_back(ask::ToggleSolution{});
      revealsSolution_ = true;
      tab_ = shown.showsSolution ? "" : kSolutionTab;
    }
    revealsEnd_ = true;
  }
}

void ExerciseView::drawAnswer(const OpenPage& open, const ExercisePage& shown, const Box& box,
                              Requests& asked) {
  const Panel card("answer", box, Panel::Look::Card, kNoScrolling);
  const Page& page = open.page;
  if (page.cues.contains(Cue::EnterEditor) || page.cues.contains(Cue::ScrollToLines)) tab_.clear();
  std::vector<Tab> items = {{"answer", tabLabelOf(*shown.answer)}};
  if (shown.showsSolution) items.push_back({kSolutionTab, open.say("practice.solution")});
  const bool hasTurned = std::exchange(lastAnswer_, &shown) != &shown;
  const bool isResized = std::exchange(answerSize_, box.size) != box.size;
  if (tabs("code", items, tab_) == 0)
    return drawPageDocument(editing_, open, *shown.answer, linesToFillIn(shown),
                            hasTurned || isResized, asked);
  trace::state("solution", shown.solution);
  drawCodePane(shown.exercise->id, split(shown.solution, '\n'), {linesBeyondStarter(shown)},
               std::exchange(revealsSolution_, false));
}

}  // namespace warpbook::ui
