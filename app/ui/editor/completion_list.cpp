#include "ui/editor/completion_list.hpp"

#include <algorithm>

#include "editing/completion.hpp"
#include "ui/draw/frame_trace.hpp"

namespace warpbook::ui {
namespace {

constexpr std::string_view kHelpKeys = "cuda_help.";
constexpr int kLettersBeforeOffer = 3;
constexpr std::size_t kRowsShown = 7;
constexpr float kRowHeight = 20;
constexpr float kListWidth = 380;

std::vector<std::string> namesOfCuda(const wording::Strings& say) {
  std::vector<std::string> names;
  const auto& all = say.patterns();
  for (auto each = all.lower_bound(kHelpKeys);
       each != all.end() && each->first.starts_with(kHelpKeys); ++each) {
    names.push_back(each->first.substr(kHelpKeys.size()));
  }
  return names;
}

}  // namespace

std::string helpOn(std::string_view name, const wording::Strings& say) {
  const std::string key = std::string(kHelpKeys).append(name);
  return say.has(key) ? say(key) : "";
}

void CompletionList::offer(const editing::TextBuffer& buffer, const wording::Strings& say,
                           bool isAsked) {
  isTurnedTo_ = isAsked || (isOpen() && isTurnedTo_);
  chosen_ = firstShown_ = 0;
  rows_ = {};
  const editing::Selection word = editing::wordBeingTyped(buffer);
  const bool isWanted = isTurnedTo_ || word.caret.byte - word.anchor.byte >= kLettersBeforeOffer;
  names_ = isWanted ? editing::completionsAt(buffer, namesOfCuda(say)) : std::vector<std::string>{};
}

void CompletionList::take(editing::TextBuffer& buffer) {
  editing::completeWord(buffer, names_[chosen_]);
  close();
}

bool CompletionList::press(ImGuiKeyChord chord, editing::TextBuffer& buffer) {
  if (!isOpen()) return false;
  if (chord == ImGuiKey_DownArrow || chord == ImGuiKey_UpArrow) {
    chosen_ = (chosen_ + (chord == ImGuiKey_DownArrow ? 1 : names_.size() - 1)) % names_.size();
    firstShown_ = std::clamp(firstShown_, std::max(chosen_ + 1, kRowsShown) - kRowsShown, chosen_);
    isTurnedTo_ = true;
  } else if (chord == ImGuiKey_Tab || (chord == ImGuiKey_Enter && isTurnedTo_)) {
    take(buffer);
  } else if (chord == ImGuiKey_Escape) {
    close();
  } else {
    return false;
  }
  return true;
}

bool CompletionList::followMouse(editing::TextBuffer& buffer) {
  if (!isOpen() || !ImGui::IsMouseHoveringRect(rows_.corner, rows_.end(), false)) return false;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const auto row =
        static_cast<std::size_t>((ImGui::GetMousePos().y - rows_.corner.y) / px(kRowHeight));
    chosen_ = std::min(firstShown_ + row, names_.size() - 1);
    take(buffer);
  }
  return true;
}

void CompletionList::draw(ImVec2 caret, float pitch, const wording::Strings& say) {
  trace::state("completions", join(names_, " "));
  if (!isOpen()) return;
  const std::size_t shown = std::min(kRowsShown, names_.size());
  const ImVec2 padding = px(6, 5);
  const std::string help = helpOn(names_[chosen_], say);
  const Paragraph note(marked(help.empty() ? say("editor.completion_keys") : help),
                       muted(kSmallType - 1), px(kListWidth) - 2 * padding.x);
  const float rowsHeight = px(kRowHeight) * static_cast<float>(shown);
  const ImVec2 size(px(kListWidth), rowsHeight + note.size().y + 4 * padding.y);
  const ImVec2 screen = ImGui::GetMainViewport()->Size;
  const bool fitsBelow = caret.y + pitch + size.y <= screen.y;
  Box box{{std::clamp(caret.x - px(30), 0.0F, std::max(0.0F, screen.x - size.x)),
           fitsBelow ? caret.y + pitch : caret.y - size.y},
          size};
  ImGui::SetNextWindowPos(box.corner);
  ImGui::SetNextWindowSize(size);
  if (!ImGui::BeginTooltip()) return;
  box.cutTop(padding.y);
  box.cutLeft(padding.x);
  box.cutRight(padding.x);
  rows_ = {box.corner, {box.size.x, rowsHeight}};
  ImGui::PushClipRect(rows_.corner, box.end(), false);
  for (std::size_t index = firstShown_; index < firstShown_ + shown; ++index) {
    const Box row = box.cutTop(px(kRowHeight));
    if (index == chosen_) row.fill(tint(colours().accent, 0.22F), px(4));
    code(kSmallType).drawIn(row.corner + px(5, 0), row.size - px(10, 0), names_[index]);
  }
  box.cutTop(padding.y);
  box.cutTop(1, padding.y - 1).fill(colours().line);
  note.draw(box.corner);
  ImGui::PopClipRect();
  ImGui::EndTooltip();
}

}  // namespace warpbook::ui
