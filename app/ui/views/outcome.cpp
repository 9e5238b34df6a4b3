#include "ui/views/outcome.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/frame_trace.hpp"

namespace warpbook::ui {

void drawBadge(bool passed, Box& row) {
  const Type type = strong(kProseType, colours().onAccent);
  const Box badge = row.cutLeft(px(92), px(10));
  badge.fill(passed ? colours().good : colours().bad, passed ? badge.size.y / 2 : px(2));
  type.drawIn(badge.corner, badge.size, passed ? "✓ PASS" : "✗ FAIL", 0.5F);
}

void drawOpenBadge(const std::string& words, ImU32 colour, Box& row) {
  const Type type = strong(kSmallType, colour);
  const Box badge = row.cutLeft(std::max(px(92), type.widthOf(words) + px(16)), px(10));
  badge.fill(tint(colour, 0.1F), px(7));
  badge.outline(colour, px(7));
  type.drawIn(badge.corner, badge.size, words, 0.5F);
}

void drawActivity(const process::Activity& activity, Box box, const wording::Strings& say) {
  const auto [done, total] = activity.progress;
  const double seconds = static_cast<double>(activity.elapsed.count()) / 1000;
  const std::string text = say(activity.describe());
  trace::state("activity", text);

  const Box words = box.cutTop(px(22), px(8));
  strong().drawIn(words.corner, words.size - px(44, 0), text);
  muted().drawIn(words.corner, words.size,
                 say("ui.seconds", std::to_string(static_cast<int>(seconds))), 1);
  // With no way of knowing how far it is, a piece of the bar goes to and fro.
  const float from = total == 0 ? 0.375F * static_cast<float>(1 - std::cos(2.5 * seconds)) : 0;
  progressBar(box.cutTop(px(6)), from,
              total == 0 ? from + 0.25F : static_cast<float>(done) / static_cast<float>(total));
}

void drawActivityOver(const process::Activity& activity, const Box& box,
                      const wording::Strings& say) {
  const ImVec2 size(std::max(px(320), strong().widthOf(say(activity.describe())) + px(80)), px(58));
  const Panel panel("activity", {box.corner + (box.size - size) / 2, size}, Panel::Look::Card,
                    kNoScrolling);
  drawActivity(activity, remainingBox(), say);
}

}  // namespace warpbook::ui
