#include "ui/xray/flow_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/draw/frame_trace.hpp"
#include "ui/xray/lanes.hpp"
#include "ui/xray/parts.hpp"
#include "xray/exchanges.hpp"
#include "xray/variables.hpp"

namespace warpbook::ui {
namespace {

using xray::kLanes;
using xray::Way;

constexpr int kMostFlowZoom = 4;
constexpr float kLeastTapeHeight = 44;
constexpr float kTapeHeight = 54;

// Keeps the first ones, and the one whose cost is shown. Returns how many it dropped.
std::size_t keepAtMost(std::vector<xray::Tape>& tapes, std::size_t most,
                       const Trace::Request* chosen) {
  if (tapes.size() <= most) return 0;
  const auto wanted = std::ranges::find_if(
      tapes, [&](const xray::Tape& tape) { return std::ranges::count(tape.requests, chosen) > 0; });
  if (wanted != tapes.end() && wanted - tapes.begin() >= std::ptrdiff_t(most))
    std::swap(*wanted, tapes[most - 1]);
  const std::size_t dropped = tapes.size() - most;
  tapes.resize(most);
  return dropped;
}

void drawAccesses(const Xray& xray, Box box, const Strings& say, Requests& asked) {
  const xray::Replay& replay = xray.replay();
  xray::Tapes reads = xray::tapesOf(replay, xray.warp(), Way::Read);
  xray::Tapes writes = xray::tapesOf(replay, xray.warp(), Way::Written);
  const std::optional<std::uint32_t> variable =
      writes.isNow ? std::nullopt : xray::variableSetBy(replay, xray.warp());
  if (variable) writes = {};

  // The lanes stay in one place, with room for two tapes above them and one below.
  const float free = box.size.y - px(kLaneHeight);
  const float tapeHeight =
      std::clamp(std::floor(free / 4.3F), px(kLeastTapeHeight), px(kTapeHeight));
  const bool hasTwo = free >= 3 * tapeHeight + px(44);
  const float wires =
      std::floor(std::min((free - (hasTwo ? 3.0F : 2.0F) * tapeHeight) / 2, px(70)));
  const Box above = box.cutTop((hasTwo ? 2.0F : 1.0F) * tapeHeight + wires + px(hasTwo ? 6 : 0));
  const Lanes lanes(xray, box.cutTop(px(kLaneHeight), wires - px(hasTwo ? 6 : 0)));
  const std::size_t dropped =
      keepAtMost(reads.tapes, hasTwo ? 2 : 1, chosenRequest(xray)) * int{reads.isNow} +
      keepAtMost(writes.tapes, 1, chosenRequest(xray)) * int{writes.isNow};

  std::vector<std::pair<TapeView, Way>> views;
  views.reserve(reads.tapes.size() + writes.tapes.size());
  Box rest = above;
  if (reads.tapes.size() == 1 && hasTwo) rest.cutTop(tapeHeight / 2);
  for (const xray::Tape& tape : reads.tapes) {
    views.emplace_back(
        TapeView(tape, reads.isNow, Way::Read, rest.cutTop(tapeHeight, px(6)), lanes.pitch()),
        Way::Read);
  }
  const Box below = box.cutTop(tapeHeight);
  for (const xray::Tape& tape : writes.tapes) {
    views.emplace_back(TapeView(tape, writes.isNow, Way::Written, below, lanes.pitch()),
                       Way::Written);
  }
  for (const auto& view : views) {
    const bool isPaired = view.second == Way::Read && reads.tapes.size() > 1;
    const float shift = &view == views.data() ? -0.3F : 0.1F;
    view.first.drawWires(xray, isPaired ? shift : 0,
                         [&](std::uint32_t lane) { return lanes.edgeOf(lane, view.second); });
  }
  for (const auto& view : views) {
    view.first.drawCells(xray, say);
  }
  if (variable) drawVariable(xray, *variable, lanes, below, say);
  if (dropped > 0) {
    const Box note{{above.corner.x, above.end().y - px(22)}, px(kRowTitleWidth, 14)};
    Type{kTinyType, colours().warning}.drawIn(note.corner, note.size,
                                              say("xray.more_arrays", std::to_string(dropped)));
    if (note.hovered()) tooltip(say("xray.about_more_arrays"));
  }
  lanes.draw(xray, say, asked);
}

void drawZoomButtons(Box row, int& zoom, const Strings& say) {
  const auto offer = [&](const char* name, const char* label, int wanted) {
    ImGui::BeginDisabled(wanted < 1 || wanted > kMostFlowZoom);
    if (button(name, row.cutLeft(px(26), px(3)), label)) zoom = wanted;
    if (ImGui::IsItemHovered()) tooltip(say("xray.about_zoom"));
    ImGui::EndDisabled();
  };
  offer("xray.zoom-out", "−", zoom / 2);
  offer("xray.zoom-in", "+", zoom * 2);
  trace::state("xray.zoom", std::to_string(zoom));
}

}  // namespace

void FlowView::draw(const Xray& xray, Box box, const Strings& say, Requests& asked) {
  Box heading = box.cutTop(px(18), px(2));
  drawZoomButtons(heading.cutRight(px(55), px(8)), zoom_, say);
  const std::optional<xray::Product> product = xray::productOf(xray.replay(), xray.warp());
  muted(kTinyType + 1)
      .drawIn(heading.corner, heading.size,
              say(product ? "xray.about_product" : "xray.about_flow", std::to_string(xray.warp())));
  const float cells = (box.size.x - px(kRowTitleWidth)) * static_cast<float>(zoom_);
  Box all{{}, {px(kRowTitleWidth) + cells, box.size.y}};
  if (zoom_ > 1) all.size.y -= ImGui::GetStyle().ScrollbarSize;
  // It follows the chosen lane.
  const std::pair wanted(zoom_, xray.selection().thread);
  if (std::exchange(shown_, wanted) != wanted) {
    const float place = cells * static_cast<float>(wanted.second % kLanes) / kLanes;
    ImGui::SetNextWindowScroll({std::max(0.0F, place - box.size.x / 3), 0});
  }
  ImGui::SetNextWindowContentSize(all.size);
  const Panel panel("flow", box, Panel::Look::Bare,
                    zoom_ > 1 ? ImGuiWindowFlags_HorizontalScrollbar : kNoScrolling);
  all.corner = ImGui::GetCursorScreenPos();
  const Trace::Exchange* exchange = xray::exchangeOf(xray.replay(), xray.warp());
  if (product) {
    drawProduct(xray, *product, all, say, asked);
  } else if (exchange != nullptr && chosenRequest(xray) == nullptr) {
    drawExchange(xray, *exchange, all, say, asked);
  } else {
    drawAccesses(xray, all, say, asked);
  }
}

}  // namespace warpbook::ui
