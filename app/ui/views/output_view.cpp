#include "ui/views/output_view.hpp"

#include <algorithm>

#include "text/unicode.hpp"
#include "ui/draw/widgets.hpp"

namespace warpbook::ui {
namespace {

constexpr std::size_t kTabStop = 8;

// Nothing if it is so long that it is better broken.
std::string takeLastWord(std::string& line) {
  constexpr std::size_t kLongestWord = 18;
  const std::size_t space = line.rfind(' ');
  if (space == std::string::npos || line.size() - space > kLongestWord) return "";
  std::string word = line.substr(space + 1);
  line.resize(space);
  return word;
}

// Colours and other control codes are dropped.
std::vector<std::string> wrap(std::string_view text, std::size_t columns) {
  std::vector<std::string> lines(1);
  std::size_t column = 0;
  while (!text.empty()) {
    std::string_view character = text.substr(0, firstCharacterSize(text));
    if (text.starts_with("\033[")) {
      const std::size_t end = text.find_first_not_of("0123456789;?", 2);
      character = text.substr(0, end == std::string_view::npos ? end : end + 1);
    }
    text.remove_prefix(character.size());
    const auto first = static_cast<unsigned char>(character[0]);
    if (first < ' ' && first != '\n' && first != '\t') continue;
    if (first == '\n' || column >= columns) {
      std::string carried = first == '\n' || first == ' ' ? "" : takeLastWord(lines.back());
      column = carried.size();
      lines.push_back(std::move(carried));
    }
    if (first == '\t') {
      const std::size_t spaces = kTabStop - column % kTabStop;
      lines.back().append(spaces, ' ');
      column += spaces;
    } else if (first != '\n') {
      lines.back() += character;
      column += character.size() > 2 ? 2 : 1;
    }
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace

float OutputView::draw(const char* name, const std::string& text, int revision, Start start) {
  const Type type = code(kSmallType);
  const Box box = remainingBox();
  const auto columns =
      static_cast<std::size_t>(std::max(20.0F, (box.size.x - px(20)) / type.widthOf("m")));
  const std::pair wanted(revision, columns);
  const bool changed = std::exchange(wrappedFor_, wanted) != wanted;
  const float pitch = px(kSmallType + 3);
  const float heightBefore = pitch * static_cast<float>(lines_.size());
  if (changed) lines_ = wrap(text, columns);

  const float height = pitch * static_cast<float>(lines_.size());
  ImGui::SetNextWindowContentSize({0, height});
  const Panel panel(name, box);
  scrollByKeys(start == Start::AtEnd ? ImGuiMod_Shift : ImGuiMod_Ctrl);
  const bool wasAtEnd = ImGui::GetScrollY() + ImGui::GetWindowHeight() + pitch >= heightBefore;
  if (changed && start == Start::AtEnd && wasAtEnd) ImGui::SetScrollY(height);

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const auto first = static_cast<std::size_t>(ImGui::GetScrollY() / pitch);
  const auto count = static_cast<std::size_t>(std::max(0.0F, box.size.y) / pitch) + 2;
  for (std::size_t index = first; index < std::min(lines_.size(), first + count); ++index) {
    type.draw(origin + ImVec2(0, pitch * static_cast<float>(index)), lines_[index]);
  }
  return height;
}

}  // namespace warpbook::ui
