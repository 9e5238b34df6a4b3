#include <algorithm>
#include <cmath>

#include "ui/draw/frame_trace.hpp"
#include "ui/figures/figures.hpp"

namespace warpbook::ui {
namespace {

constexpr float kThinnestBar = 20;
constexpr float kThickestBar = 40;
constexpr float kLeastBarLabelWidth = 96;  // so that short labels above one another line up

}  // namespace

Heights measure(const report::Bars& bars, float, const Strings&) {
  const auto rows = static_cast<float>(bars.bars.size());
  return {rows * px(kThinnestBar), rows * px(kThickestBar)};
}

void draw(const report::Bars& bars, Box box, const Strings& say) {
  if (bars.bars.empty()) return;
  const Type bold = strong(kSmallType);
  float labelWidth = px(kLeastBarLabelWidth);
  double longest = 0;
  for (const report::Bars::Bar& bar : bars.bars) {
    labelWidth = std::max(labelWidth, bold.widthOf(say(bar.label)));
    longest = std::max(longest, bar.value);
  }
  const float pitch = std::floor(box.size.y / static_cast<float>(bars.bars.size()));
  const float inset = std::round(pitch / 10);
  for (const report::Bars::Bar& bar : bars.bars) {
    Box row = box.cutTop(pitch);
    if (row.hovered() && !bar.hint.empty()) tooltip(say(bar.hint));
    const std::string name = say(bar.label);
    const std::string text = say(bar.text);
    trace::state("bar." + name, text);
    const bool neutral = bar.tone == report::Tone::Plain && bar.group < 0;
    Type type = neutral ? Type{kSmallType} : bold;
    const Box label = row.cutLeft(std::min(labelWidth, row.size.x / 2), px(8));
    type.drawIn(label.corner, label.size, name);

    Box track{row.corner + ImVec2(0, inset), row.size - ImVec2(0, 2 * inset)};
    track.fill(colours().well, px(3));
    const auto share = static_cast<float>(bar.value > 0 ? bar.value / longest : 0);
    const Box filled = track.cutLeft(share > 0 ? std::max(px(2), share * track.size.x) : 0);
    if (share > 0) filled.fill(colourOf(bar.tone, bar.group), px(3));

    // The text follows its bar, or lies on it where the bar leaves more room there.
    const bool inside = type.widthOf(text) + px(12) > track.size.x && filled.size.x > track.size.x;
    if (bar.tone == report::Tone::Bad) type.colour = colours().bad;
    if (inside && !neutral)
      type.colour = bar.tone == report::Tone::Plain ? kInkOnGroups : colours().onAccent;
    const Box& place = inside ? filled : track;
    type.drawIn(place.corner + px(6, 0), place.size - px(12, 0), text, inside ? 1 : 0);
  }
}

}  // namespace warpbook::ui
