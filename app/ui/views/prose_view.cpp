#include "ui/views/prose_view.hpp"

#include "base/files.hpp"
#include "ui/draw/syntax.hpp"
#include "ui/draw/widgets.hpp"

namespace warpbook::ui {

void drawProse(const course::Paragraph& block) { paragraph(block.text, {kProseType}); }

void drawProse(const course::List& list) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
  for (std::size_t item = 0; item < list.items.size(); ++item) {
    const Paragraph text(list.items[item], {kProseType}, ImGui::GetContentRegionAvail().x - px(26));
    const Box row = takeRow(text.size().y);
    muted(kProseType)
        .drawIn(row.corner, {px(20), text.lineHeight()},
                list.numbered ? std::to_string(item + 1) + "." : "•", 1);
    text.draw(row.corner + px(26, 0));
  }
  takeRow(px(5));
  ImGui::PopStyleVar();
}

void drawProse(const course::CodeBlock& block) {
  const std::vector<std::string> lines = split(block.text, '\n');
  const float pitch = px(kSmallType + 4);
  const Box box = takeRow(pitch * static_cast<float>(lines.size()) + px(10));
  box.fill(colours().well, px(7));
  ImVec2 place = box.corner + px(10, 7);
  for (const std::string& line : lines) {
    drawCodeLine(place, line, kSmallType);
    place.y += pitch;
  }
}

void drawProse(const std::vector<course::Block>& blocks) {
  for (const course::Block& block : blocks) {
    if (const auto* text = std::get_if<course::Paragraph>(&block)) drawProse(*text);
    if (const auto* list = std::get_if<course::List>(&block)) drawProse(*list);
    if (const auto* lines = std::get_if<course::CodeBlock>(&block)) drawProse(*lines);
  }
}

}  // namespace warpbook::ui
