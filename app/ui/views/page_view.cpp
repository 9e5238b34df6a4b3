#include "ui/views/page_view.hpp"

#include "ui/keys.hpp"
#include "ui/platform/trace.hpp"
#include "ui/views/banner_view.hpp"
#include "ui/views/keys_view.hpp"
#include "ui/views/lessons_view.hpp"
#include "ui/views/result_view.hpp"
#include "ui/views/tools_view.hpp"
#include "wording/summary.hpp"

namespace warpbook::ui {
namespace {

void traceWindow(Workbook& workbook) {
  if (!trace::enabled()) return;
  trace::state("scale", std::to_string(theme().scale));
  trace::state("width", std::to_string(static_cast<int>(ImGui::GetMainViewport()->Size.x)));
  trace::state("height", std::to_string(static_cast<int>(ImGui::GetMainViewport()->Size.y)));
  trace::state("theme", workbook.preferences().dark ? "dark" : "light");
}

void tracePage(Workbook& workbook) {
  if (!trace::enabled()) return;
  const Page& page = workbook.page();
  trace::state("lesson", page.lesson->id);
  trace::state("step", std::to_string(page.step + 1));
  trace::state("title", page.text.steps[page.step].title);
  trace::state("finished",
               join({page.progress.finished.begin(), page.progress.finished.end()}, " "));
  trace::state("source", page.source);
  trace::state("exercise", page.progress.exercise);
  std::vector<std::string> passed;
  for (const auto& [id, exercise] : page.progress.exercises) {
    if (exercise.passed) passed.push_back(id);
  }
  trace::state("passed", join(passed, " "));
  trace::state("settled", workbook.isSettled() ? "yes" : "no");
  const report::Report* report = page.reportInSight();
  if (report == nullptr) return;
  trace::state("verdict", report->verdict());
  trace::state("error", report->error ? report->error->name : "");
  trace::state("device", devices::deviceArgument(report->device));
  trace::state("host", report->device.host);
  trace::state("launch", join(wording::launchLines(*report), "\n"));
  for (const auto& [name, value] : report->values) {
    trace::state("value." + name, report::toString(value));
  }
}

}  // namespace

void PageView::draw(Workbook& workbook) {
  const ImGuiViewport& viewport = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(viewport.Pos);
  ImGui::SetNextWindowSize(viewport.Size);
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   kNoScrolling);
  obeyKeys(workbook);

  Box box{viewport.Pos + px(kGap, 8), viewport.Size - px(2 * kGap, 8 + kGap)};
  header_.draw(workbook, box.cutTop(px(30), px(8)));
  drawBanners(workbook, box);
  if (hasRoomForLessons(workbook)) drawLessons(workbook, box.cutLeft(px(kLessonsWidth), px(kGap)));
  if (workbook.showsXray()) {
    drawXray(workbook, box);
  } else if (workbook.showsPlayground()) {
    playground_.draw(workbook, box);
  } else if (workbook.page().exercise() != nullptr) {
    exercise_.draw(workbook, box);
  } else if (workbook.preferences().presenting) {
    drawPresenting(workbook, box);
  } else {
    drawColumns(workbook, box);
  }
  drawKeys(workbook, keysTab_);
  traceWindow(workbook);
  if (!workbook.showsPlayground()) tracePage(workbook);
  ImGui::End();
}

void PageView::drawXray(Workbook& workbook, const Box& box) {
  const bool ofLesson = !workbook.showsPlayground() && workbook.page().exercise() == nullptr;
  const bool isMeasured = ofLesson && !workbook.isOutdated(workbook.page());
  const auto drawAbove = [&](Box& column) {
    if (ofLesson) controls_.draw(workbook, column);
  };
  xray_.draw(workbook.xray(), box, drawAbove, isMeasured ? workbook.page().report() : nullptr,
             workbook.say());
}

void PageView::drawColumns(Workbook& workbook, Box box) {
  const ImVec2 whole = box.size;
  Box left = box.cutLeft(whole.x * textWidthShare_);
  splitter("columns", box.cutLeft(px(kGap)), whole.x, textWidthShare_);
  textWidthShare_ = std::min(textWidthShare_, 0.6F);

  if (workbook.preferences().enlargesEditor) {
    source_.draw(workbook, left);
    return drawExperiment(workbook, box);
  }

  // Until the reader drags the gap, a long step takes room from the source.
  const float share =
      textHeightShare_.value_or(std::clamp(step_.wantedHeight() / whole.y, 0.52F, 0.72F));
  step_.draw(workbook, left.cutTop(whole.y * share));
  if (workbook.page().exercise() != nullptr) return;  // Next has just led to it
  float dragged = share;
  splitter("text-and-source", left.cutTop(px(kGap)), whole.y, dragged);
  if (dragged != share) textHeightShare_ = dragged;
  source_.draw(workbook, left);

  drawExperiment(workbook, box);
}

// The experiment comes first and large. Beside it is the text, or the source when that matters
// more.
void PageView::drawPresenting(Workbook& workbook, Box box) {
  drawExperiment(workbook,
                 box.cutLeft(std::max(0.57F * box.size.x, box.size.x - px(540)), px(kGap)));
  if (workbook.page().view == View::Steps) return source_.draw(workbook, box);
  if (!workbook.preferences().presentsSource) return step_.draw(workbook, box);
  source_.draw(workbook, box.cutTop(0.66F * box.size.y, px(kGap)));
  details_.draw(workbook, box);
}

void PageView::drawExperiment(Workbook& workbook, Box box) {
  controls_.draw(workbook, box);
  box.corner.y -= px(4);
  box.size.y += px(4);
  drawTools(workbook, box.cutTop(px(26), px(5)));
  const float height = box.size.y;
  if (workbook.preferences().presenting || workbook.page().view != View::Picture ||
      workbook.page().showsLadder())
    return drawResult(workbook, box);
  // A run that ended before its picture has its story in the calls, unless it never began.
  const report::Report* report = workbook.page().report();
  if (report != nullptr && report->error && report->error->name == "compile-error")
    return drawResult(workbook, box);
  const bool noPicture = report != nullptr && report->figures.empty();
  drawResult(workbook, box.cutTop(height * (noPicture ? std::min(0.55F, resultHeightShare_)
                                                      : resultHeightShare_)));
  splitter("result-and-details", box.cutTop(px(kGap)), height, resultHeightShare_);
  details_.draw(workbook, box);
}

}  // namespace warpbook::ui
