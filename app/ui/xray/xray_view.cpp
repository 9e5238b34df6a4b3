#include "ui/xray/xray_view.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/xray/parts.hpp"
#include "wording/summary.hpp"
#include "xray/cells.hpp"
#include "xray/variables.hpp"

namespace warpbook::ui {
namespace {

void drawRule(Box& box) {
  box.cutTop(px(5));
  box.cutTop(1, px(7)).fill(colours().line);
}

void drawEnding(const xray::Replay& replay, Box& box, const Strings& say) {
  const Trace::Ending ending = replay.trace().ending;
  const bool isFull = ending == Trace::Ending::Full;
  if (!isFull && (ending == Trace::Ending::Finished || replay.step() != replay.lastStep())) return;
  const Box row = box.cutTop(px(24), px(6));
  row.fill(tint(colours().warning, 0.14F), px(6));
  drawMarked(
      {row.corner + px(10, 0), row.size - px(20, 0)},
      isFull ? say("xray.full", byteSize(report::kMostTraceBytes), grouped(report::kMostTraceSteps))
             : say("xray.stopped"),
      {kSmallType});
}

void drawBlock(const Xray& xray, Box box, const Strings& say, Requests& asked) {
  drawMoment(xray, box, say, asked);
  drawEnding(xray.replay(), box, say);
  drawWarps(xray, box.cutTop(warpsHeight(xray.replay().trace())), say, asked);
  drawRule(box);
  const float cost = std::clamp(std::max(0.3F * box.size.y, box.size.y - px(340)), px(84), px(210));
  drawFlow(xray, box.cutTop(box.size.y - cost - px(13)), say, asked);
  drawRule(box);
  drawCost(xray, box, say, asked);
}

// Why there is no trace.
void drawAbsence(const Xray& xray, const Box& box, const Strings& say, Requests& asked) {
  const Panel panel("absence", box);
  if (xray.isBusy() || xray.report() == nullptr) {
    const std::optional<process::Activity> activity = xray.activity();
    return paragraph(say(activity ? activity->describe() : report::Phrase{"activity.running"}),
                     muted(kBodyType));
  }
  const report::Report& report = *xray.report();
  const bool hasLaunched = xray.aim().launch < report.launches.size();
  paragraph(say(hasLaunched ? "xray.block_never_ran" : "xray.no_launch"), strong());
  if (report.error && report.error->name == "time-limit")
    return notice(say("xray.too_slow"), colours().warning);
  if (report.error || !report.findings.empty()) drawXrayFindings(xray, say, asked);
  if (report.error) paragraph(RichText{{report.error->detail}}, code(kSmallType));
}

// All that a step shows, for the window tests to compare.
void traceStep(const Xray& xray) {
  const xray::Replay& replay = xray.replay();
  const Trace& shown = replay.trace();
  std::string lanes;
  std::string marked;
  for (std::uint32_t thread = 0; thread < shown.threads(); ++thread) {
    lanes += "AmBe. "[static_cast<int>(replay.stateOf(thread))];
    if (isMarked(xray, thread)) marked += (marked.empty() ? "" : " ") + std::to_string(thread);
  }
  std::string variables;
  for (const xray::Reading& reading : xray::variablesOf(replay, xray.selection().thread)) {
    variables += shown.variables[reading.variable].name + "=" + xray::textOf(replay, reading) + " ";
  }
  for (std::uint32_t array = 0; array < shown.arrays.size(); ++array) {
    std::string cells;
    for (std::int64_t cell = 0;
         cell < std::min<std::int64_t>(xray::cellCount(shown.arrays[array]), 128); ++cell) {
      cells += xray::cellText(replay, array, cell, 9) + ",";
    }
    trace::state("xray.cells." + shown.arrays[array].name, cells);
  }
  trace::state("xray.step", std::to_string(replay.step()));
  trace::state("xray.last", std::to_string(replay.lastStep()));
  trace::state("xray.line", std::to_string(replay.lineAt(replay.step()).line));
  trace::state("xray.selected", std::to_string(xray.selection().line.line));
  trace::state("xray.launch", toString(shown.launch));
  trace::state("xray.block", std::to_string(shown.block));
  trace::state("xray.thread", std::to_string(xray.selection().thread));
  trace::state("xray.lanes", lanes);
  trace::state("xray.marked", marked);
  trace::state("xray.variables", variables);
  trace::state("xray.full", shown.ending == Trace::Ending::Full ? "yes" : "no");
}

}  // namespace

// Takes the left column off `box`.
void XrayView::drawCode(const Xray& xray, Box& box, const Strings& say, Requests& asked) {
  const ImVec2 whole = box.size;
  Box left = box.cutLeft(whole.x * sourceWidthShare_);
  splitter("xray-columns", box.cutLeft(px(kGap)), whole.x, sourceWidthShare_);
  sourceWidthShare_ = std::clamp(sourceWidthShare_, 0.3F, 0.55F);
  if (xray.block() == nullptr) {
    const Panel card("xray-source", left, Panel::Look::Card, kNoScrolling);
    return;
  }
  {
    const Panel card("xray-source", left.cutTop(whole.y * sourceHeightShare_), Panel::Look::Card,
                     kNoScrolling);
    drawTransport(xray, takeRow(px(kTransportHeight)), say, asked);
    source_.draw(xray, say, asked);
  }
  splitter("xray-rows", left.cutTop(px(kGap)), whole.y, sourceHeightShare_);
  sourceHeightShare_ = std::min(sourceHeightShare_, 0.8F);
  inspector_.draw(xray, left, say, asked);
}

void XrayView::draw(const Xray& xray, Box box, const std::function<void(Box&)>& drawAbove,
                    const report::Report* measured, const Strings& say, Requests& asked) {
  if (xray.block() != nullptr || xray.isBusy()) drawCode(xray, box, say, asked);
  drawAbove(box);
  const Panel card("xray", box, Panel::Look::Card, kNoScrolling);
  Box inside = remainingBox();
  inside.corner.y -= px(3);
  inside.size.y += px(3);
  drawXrayHeading(xray, inside.cutTop(px(kControlHeight), px(5)), measured, say, asked);
  trace::state("xray", xray.isBusy() ? "busy" : "ready");
  if (xray.block() == nullptr) return drawAbsence(xray, inside, say, asked);
  drawBlock(xray, inside, say, asked);
  if (trace::enabled()) traceStep(xray);
}

}  // namespace warpbook::ui
