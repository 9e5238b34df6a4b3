#include "ui/draw/frame_trace.hpp"
#include "ui/xray/parts.hpp"
#include "wording/program_summary.hpp"

namespace warpbook::ui {
namespace {

void drawSide(const Xray& xray, const char* name, const xray::Side& side, Box& row,
              const Strings& say, Requests& asked) {
  const std::string label = describe(side, xray.replay().trace(), say);
  const bool isHere =
      side.step == xray.replay().step() && side.thread.thread == xray.selection().thread;
  trace::state(name, label);
  ImGui::BeginDisabled(!side.step && side.thread.block == xray.replay().trace().block);
  const bool pressed = buttonAtRight(name, row, label, isHere ? Emphasis::Danger : Emphasis::Plain);
  ImGui::EndDisabled();
  if (pressed) asked.emplace_back(ask::GoToSide{side});
}

}  // namespace

void drawMoment(const Xray& xray, Box& box, const Strings& say, Requests& asked) {
  if (xray.mark() == nullptr) return;
  const Xray::Mark mark = *xray.mark();
  const ImU32 colour = mark.finding.isError() ? colours().bad : colours().warning;
  Box row = box.cutTop(px(30), px(6));
  row.fill(tint(colour, 0.1F), px(6));
  row = {row.corner + px(10, 3), row.size - px(13, 6)};
  if (button("xray.unmark", row.cutRight(px(24), px(6)), "×", Emphasis::Quiet))
    asked.emplace_back(ask::DropMark{});
  std::string title = "✗ " + wording::titleOf(mark.finding, say);
  if (!mark.moment) {
    title += "  " + say("xray.beyond");
  } else {
    if (mark.moment->other) drawSide(xray, "xray.other", *mark.moment->other, row, say, asked);
    drawSide(xray, "xray.own", mark.moment->own, row, say, asked);
  }
  strong(kBodyType - 1, colour).drawIn(row.corner, row.size, title);
  if (row.hovered()) tooltip(say(mark.finding.message));
}

}  // namespace warpbook::ui
