#include "ui/editor/diff_pane.hpp"

#include <algorithm>

#include "editing/tokens.hpp"
#include "text/diff.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/draw/syntax.hpp"
#include "ui/draw/widgets.hpp"
#include "ui/editor/sheet.hpp"

namespace warpbook::ui {

void drawDiffPane(const std::string& name, const Box& box, const std::string& before,
                  const std::string& after, bool scroll, int focus) {
  const std::vector<std::string> old = editing::linesOf(before);
  const std::vector<std::string> fresh = editing::linesOf(after);
  const std::vector<bool> oldCommented = editing::commentedStarts(old);
  const std::vector<bool> freshCommented = editing::commentedStarts(fresh);
  const std::vector<DiffLine> diff = diffLines(old, fresh);
  const auto textOf = [&](const DiffLine& line) -> const std::string& {
    return line.after != 0 ? fresh[line.after - 1] : old[line.before - 1];
  };
  const float size = codeSizeToFit(old, box.size.x - px(12));
  const float pitch = px(size + 3);
  const float gutter = gutterWidth(diff.size()) + px(12);

  int widest = 0;
  std::string traced;
  for (const DiffLine& line : diff) {
    widest =
        std::max(widest, editing::columnOf(textOf(line), static_cast<int>(textOf(line).size())));
    if (!line.isKept()) traced += (line.after != 0 ? "+" : "-") + textOf(line) + "\n";
  }
  trace::state("diff", traced);
  const auto first = (focus > 0 ? std::ranges::find(diff, focus, &DiffLine::after)
                                : std::ranges::find_if_not(diff, &DiffLine::isKept)) -
                     diff.begin();
  if (scroll)
    ImGui::SetNextWindowScroll({0, pitch * std::max(0.0F, static_cast<float>(first - 3))});
  const ImVec2 extent(gutter + columnWidth(size) * static_cast<float>(widest),
                      pitch * static_cast<float>(diff.size()));
  ImGui::SetNextWindowContentSize(extent);
  const Panel panel(name.c_str(), box, Panel::Look::Bare, ImGuiWindowFlags_HorizontalScrollbar);
  scrollByKeys(ImGuiMod_Alt);

  Box rest{ImGui::GetCursorScreenPos(), {std::max(extent.x, box.size.x), extent.y}};
  for (const DiffLine& line : diff) {
    const Box row = rest.cutTop(pitch);
    if (!ImGui::IsRectVisible(row.corner, row.end())) continue;
    const bool present = line.after != 0;
    if (!line.isKept()) {
      const ImU32 colour = present ? colours().good : colours().bad;
      row.fill(tint(colour, 0.15F));
      code(size, colour).drawIn(row.corner, {gutter - px(4), pitch}, present ? "+" : "−", 1);
    }
    if (present) {
      code(kSmallType - 1, tint(colours().muted, 0.75F))
          .drawIn(row.corner, {gutter - px(19), pitch}, std::to_string(line.after), 1);
    }
    drawCodeLine(row.corner + ImVec2(gutter, (pitch - px(size)) / 2), textOf(line), size,
                 present ? freshCommented[line.after - 1] : oldCommented[line.before - 1]);
  }
}

}  // namespace warpbook::ui
