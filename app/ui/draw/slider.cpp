#include "ui/draw/slider.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace warpbook::ui {
namespace {

using Stops = std::vector<std::int64_t>;

// From 0 to 1. A typed value can lie between two stops.
float positionOf(std::int64_t value, const Stops& stops) {
  const auto above = std::ranges::upper_bound(stops, value);
  if (above == stops.begin()) return 0;
  if (above == stops.end()) return 1;
  const float within =
      static_cast<float>(value - above[-1]) / static_cast<float>(above[0] - above[-1]);
  return (static_cast<float>(above - stops.begin() - 1) + within) /
         static_cast<float>(stops.size() - 1);
}

std::int64_t afterKeys(std::int64_t value, const Stops& stops) {
  const ImGuiID id = ImGui::GetItemID();
  // Otherwise these keys would move the focus to the next control.
  ImGui::SetKeyOwner(ImGuiKey_LeftArrow, id);
  ImGui::SetKeyOwner(ImGuiKey_RightArrow, id);
  const bool byOne = ImGui::GetIO().KeyShift;
  if (ImGui::IsKeyPressed(ImGuiKey_RightArrow) && value < stops.back()) {
    return byOne ? value + 1 : *std::ranges::upper_bound(stops, value);
  }
  if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow) && value > stops.front()) {
    return byOne ? value - 1 : std::ranges::lower_bound(stops, value)[-1];
  }
  return value;
}

}  // namespace

// A quick drag's last move arrives in the same frame as its release.
bool isDragged() {
  return (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) ||
         (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left));
}

bool slider(const std::string& name, const Box& box, const Stops& stops, bool following,
            std::int64_t& value) {
  const std::int64_t before = value;
  const float radius = px(8);
  const Box track{{box.corner.x + radius, box.corner.y + (box.size.y - px(4)) / 2},
                  {box.size.x - 2 * radius, px(4)}};

  pressable(name, box);
  if (isDragged()) {
    const float position =
        std::clamp((ImGui::GetMousePos().x - track.corner.x) / track.size.x, 0.0F, 1.0F);
    value = stops[std::lround(position * static_cast<float>(stops.size() - 1))];
  }
  if (ImGui::IsItemFocused()) value = afterKeys(value, stops);

  const float filled = track.size.x * positionOf(value, stops);
  const ImVec2 knob = track.corner + ImVec2(filled, track.size.y / 2);
  track.fill(colours().line, radius);
  Box{track.corner, {filled, track.size.y}}.fill(tint(colours().accent, following ? 0.45F : 1),
                                                 radius);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (ImGui::IsItemHovered() || ImGui::IsItemFocused()) {
    canvas.AddCircleFilled(knob, radius + px(4), ImGui::GetColorU32(colours().accent, 0.2F));
  }
  canvas.AddCircleFilled(knob, radius, ImGui::GetColorU32(colours().accent));
  if (following) canvas.AddCircleFilled(knob, radius - px(2), colours().card);
  return value != before;
}

}  // namespace warpbook::ui
