#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "ui/draw/slider.hpp"
#include "ui/xray/parts.hpp"

namespace warpbook::ui {
namespace {

enum class Icon { Step, Barrier, Play, Pause };

// The fonts have none of these.
void drawIcon(const Box& box, Icon icon, float direction, ImU32 colour) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 middle = box.corner + box.size / 2;
  const auto at = [&](float x, float y) { return middle + px(direction * x, y); };
  const auto chevron = [&](float x) {
    const ImVec2 points[] = {at(x - 3, -5), at(x + 2, 0), at(x - 3, 5)};
    canvas.AddPolyline(points, 3, colour, 0, px(2));
  };
  if (icon == Icon::Step) chevron(0);
  if (icon == Icon::Play) canvas.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), colour);
  if (icon == Icon::Barrier) {
    chevron(-5);
    chevron(0);
    canvas.AddLine(at(6, -6), at(6, 6), colours().keyword, px(3));
  }
  if (icon == Icon::Pause) {
    canvas.AddLine(at(-3, -6), at(-3, 6), colour, px(3));
    canvas.AddLine(at(3, -6), at(3, 6), colour, px(3));
  }
}

bool iconButton(const std::string& name, Box& row, Icon icon, float direction, const Strings& say) {
  const bool isMain = icon == Icon::Play || icon == Icon::Pause;
  const Box box = row.cutLeft(px(isMain ? 44 : 36), px(4));
  const bool pressed =
      button("xray." + name, box, "", isMain ? Emphasis::Primary : Emphasis::Plain);
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) tooltip(say("xray.button." + name));
  drawIcon(box, icon, direction, isMain ? colours().onAccent : colours().text);
  return pressed;
}

void drawScrubber(const Xray& xray, const Box& box, Requests& asked) {
  const xray::Replay& replay = xray.replay();
  const float radius = px(7);
  const Box track{{box.corner.x + radius, box.corner.y + (box.size.y - px(4)) / 2},
                  {box.size.x - 2 * radius, px(4)}};
  const auto last = static_cast<float>(std::max<std::size_t>(replay.lastStep(), 1));
  const auto placeOf = [&](std::size_t step) {
    return ImVec2(std::round(track.corner.x + track.size.x * static_cast<float>(step) / last),
                  track.corner.y + px(2));
  };
  pressable("xray.scrubber", box);
  if (isDragged()) {
    asked.emplace_back(
        ask::Seek{std::lround((ImGui::GetMousePos().x - track.corner.x) / track.size.x * last)});
  }
  progressBar(track, 0, static_cast<float>(replay.step()) / last);
  float drawnTo = 0;
  for (std::size_t step = 0; step <= replay.lastStep(); ++step) {
    if (!replay.trace().steps[step].passesBarrier || placeOf(step).x < drawnTo) continue;
    Box{placeOf(step) - px(1, 7), px(2, 14)}.fill(colours().keyword);
    drawnTo = placeOf(step).x + px(4);
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddCircleFilled(placeOf(replay.step()), radius, colours().accent);
  if (xray.mark() == nullptr || !xray.mark()->moment) return;
  const xray::Moment& moment = *xray.mark()->moment;
  for (const auto& step : {moment.own.step, moment.other ? moment.other->step : std::nullopt}) {
    if (step) canvas.AddCircleFilled(placeOf(*step), px(4), colours().bad);
  }
}

}  // namespace

void drawTransport(const Xray& xray, Box box, const Strings& say, Requests& asked) {
  Box row = box.cutTop(px(kControlHeight), px(4));
  if (iconButton("last_barrier", row, Icon::Barrier, -1, say))
    asked.emplace_back(ask::StepByBarrier{-1});
  if (iconButton("back", row, Icon::Step, -1, say)) asked.emplace_back(ask::StepByLine{-1});
  if (iconButton("play", row, xray.isPlaying() ? Icon::Pause : Icon::Play, 1, say))
    asked.emplace_back(ask::TogglePlaying{});
  if (iconButton("next", row, Icon::Step, 1, say)) asked.emplace_back(ask::StepByLine{1});
  if (iconButton("next_barrier", row, Icon::Barrier, 1, say))
    asked.emplace_back(ask::StepByBarrier{1});

  const std::string speed = say("xray.speed", std::to_string(xray.stepsPerSecond()));
  if (button("xray.speed", row.cutLeft(buttonWidth(say("xray.speed", "15"))), speed,
             Emphasis::Quiet))
    asked.emplace_back(ask::ChangeSpeed{});
  if (ImGui::IsItemHovered()) tooltip(say("xray.button.speed"));
  const xray::Replay& replay = xray.replay();
  muted().drawIn(row.corner, row.size,
                 say("xray.step", grouped(static_cast<std::int64_t>(replay.step())),
                     grouped(static_cast<std::int64_t>(replay.lastStep()))),
                 1);
  drawScrubber(xray, box.cutTop(px(20)), asked);
}

}  // namespace warpbook::ui
