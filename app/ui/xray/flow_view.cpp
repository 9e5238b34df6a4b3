#include <algorithm>
#include <cmath>

#include "ui/xray/parts.hpp"
#include "ui/xray/tape.hpp"
#include "xray/variables.hpp"

namespace warpbook::ui {
namespace {

using xray::kLanes;
using xray::Way;

constexpr float kLaneHeight = 24;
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

class Lanes {
 public:
  Lanes(const Xray& xray, Box row) : title_(row.cutLeft(px(kRowTitleWidth))), row_(row) {
    count_ = std::min(kLanes, xray.replay().trace().threads() - xray.warp() * kLanes);
    // A few threads get wide cells, with room for twice as many in their arrays.
    const std::uint32_t places = std::clamp(2 * xray.replay().trace().threads(), 12U, kLanes);
    pitch_ = row.size.x / static_cast<float>(places);
  }

  [[nodiscard]] float pitch() const { return pitch_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }

  [[nodiscard]] Box boxOf(std::uint32_t lane) const {
    const auto edge = [&](std::uint32_t at) {
      return std::round(row_.corner.x + pitch_ * static_cast<float>(at));
    };
    return {{edge(lane), row_.corner.y}, {edge(lane + 1) - edge(lane) - px(2), row_.size.y}};
  }
  [[nodiscard]] ImVec2 edgeOf(std::uint32_t lane, Way way) const {
    const Box box = boxOf(lane);
    return {box.corner.x + box.size.x / 2, way == Way::Read ? box.corner.y : box.end().y};
  }

  void draw(const Xray& xray, const Strings& say, Requests& asked) const {
    const Trace& trace = xray.replay().trace();
    const std::uint32_t first = xray.warp() * kLanes;
    drawRowTitle(title_, "", strong(kSmallType, colours().accent),
                 say("xray.warp.name", std::to_string(xray.warp())), say("xray.lanes"));
    for (std::uint32_t lane = 0; lane < count_; ++lane) {
      const Box box = boxOf(lane);
      const LaneState state = xray.replay().stateOf(first + lane);
      if (pressable("xray.lane." + std::to_string(lane), box))
        asked.emplace_back(ask::ChooseThread{first + lane});
      if (ImGui::IsItemHovered()) {
        tooltip(say("xray.about_lane", threadName(trace, first + lane), std::to_string(xray.warp()),
                    std::to_string(lane), nameOf(state, say)));
      }
      const ImU32 ink = drawLane(box, state);
      strong(kTinyType, ink)
          .drawIn(box.corner - px(2, 0), box.size + px(4, 0), std::to_string(lane), 0.5F);
      if (first + lane == xray.selection().thread) ring(box, colours().text);
      if (isMarked(xray, first + lane)) ring(box, colours().bad);
    }
  }

 private:
  Box title_;
  Box row_;
  std::uint32_t count_ = 0;
  float pitch_ = 0;
};

// A line that writes no memory has usually set a variable, of which each lane has its own.
void drawVariable(const Xray& xray, std::uint32_t variable, const Lanes& lanes, Box box,
                  const Strings& say) {
  const xray::Replay& replay = xray.replay();
  const Box title = box.cutLeft(px(kRowTitleWidth));
  drawRowTitle(title, say("xray.sets"), code(kBodyType - 1, colours().cuda),
               replay.trace().variables[variable].name, say("xray.space.own"));
  const ImU32 colour = colours().group(7);
  std::vector<CellText> texts;
  for (std::uint32_t lane = 0; lane < lanes.count(); ++lane) {
    const std::uint32_t thread = xray.warp() * kLanes + lane;
    const Box cell{{lanes.boxOf(lane).corner.x, box.corner.y},
                   {lanes.boxOf(lane).size.x, box.size.y - px(8)}};
    const std::optional<xray::Reading> reading = xray::readingOf(replay, variable, thread);
    const bool isSet = replay.stateOf(thread) == LaneState::Active && reading;
    cell.fill(tint(colour, isSet ? 0.3F : 0.1F));
    if (isSet) {
      const ImVec2 to(lanes.edgeOf(lane, Way::Written).x, cell.corner.y);
      ImGui::GetWindowDrawList()->AddLine(lanes.edgeOf(lane, Way::Written), to - px(0, 3), colour);
      ImGui::GetWindowDrawList()->AddTriangleFilled(to - px(3, 4), to + px(3, -4), to, colour);
    }
    if (!reading) continue;
    // An address is too long for a cell, and its index says enough.
    const std::string text = xray::textOf(replay, *reading, 3);
    texts.push_back({cell, text.starts_with('&') ? text.substr(text.find('[')) : text,
                     isSet ? colours().text : colours().muted});
    if (cell.hovered())
      tooltip(say("xray.cell.value", replay.trace().variables[variable].name,
                  xray::textOf(replay, *reading, 9)));
  }
  drawFitted(texts);
}

}  // namespace

void drawFlow(const Xray& xray, Box box, const Strings& say, Requests& asked) {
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
    view.first.drawWires(xray, [&](std::uint32_t lane) { return lanes.edgeOf(lane, view.second); });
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

}  // namespace warpbook::ui
