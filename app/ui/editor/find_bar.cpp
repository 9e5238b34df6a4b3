#include "ui/editor/find_bar.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "editing/commands.hpp"
#include "ui/draw/field.hpp"
#include "ui/draw/frame_trace.hpp"

namespace warpbook::ui {
namespace {

bool smallButton(const std::string& name, Box& row, std::string_view label,
                 const std::string& about, bool isOn = false) {
  const bool pressed = button(name, row.cutRight(px(kControlHeight + 2), px(1)), label,
                              isOn ? Emphasis::Primary : Emphasis::Quiet);
  if (ImGui::IsItemHovered()) tooltip(about);
  return pressed;
}

}  // namespace

void FindBar::open(Mode mode, const editing::TextBuffer& buffer) {
  mode_ = mode;
  lineNumber_.clear();
  fieldToFocus_ = mode == Mode::GoToLine ? "line" : "find";
  const editing::Selection& selected = buffer.selection();
  if (mode != Mode::GoToLine && !selected.empty() && selected.anchor.line == selected.caret.line)
    sought_.text = buffer.between(selected.start(), selected.end());
}

bool FindBar::close() {
  matches_.clear();
  matched_ = {};
  return std::exchange(mode_, Mode::Closed) != Mode::Closed;
}

bool FindBar::typeInto(const std::string& name, const Box& box, std::string& text,
                       const std::string& hint) {
  if (fieldToFocus_ == name) {
    ImGui::SetKeyboardFocusHere();
    // Or the item that had the keyboard would take it back when it is drawn.
    ImGui::GetCurrentContext()->NavId = 0;
    fieldToFocus_.clear();
  }
  // Esc would put back the text that the field began with.
  std::string typed = text;
  const bool entered = field(name, box, typed, hint);
  if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    close();
    return false;
  }
  text = typed;
  if (entered) fieldToFocus_ = name;
  return entered;
}

void FindBar::drawFinding(Box row, editing::TextBuffer& buffer, const wording::Strings& say) {
  const editing::Sought before = sought_;
  std::optional<int> direction;
  if (smallButton("find-next", row, "↓", say("find.next"))) direction = 1;
  if (smallButton("find-previous", row, "↑", say("find.previous"))) direction = -1;
  sought_.isWholeWord ^= smallButton("find-word", row, "W", say("find.word"), sought_.isWholeWord);
  sought_.matchesCase ^= smallButton("find-case", row, "Aa", say("find.case"), sought_.matchesCase);
  const Box count = row.cutRight(px(78), px(4));
  const bool entered = typeInto("find", row, sought_.text, say("find.hint"));
  if (mode_ == Mode::Closed) return;
  if (entered || (ImGui::IsItemActive() && ImGui::IsKeyPressed(ImGuiKey_F3)))
    direction = ImGui::GetIO().KeyShift ? -1 : 1;
  if (direction || sought_ != before) selectMatch(buffer, sought_, direction.value_or(0));

  if (const std::tuple now(&buffer, buffer.revision(), sought_); matched_ != now) {
    matched_ = now;
    matches_ = matchesIn(buffer, sought_);
  }
  const auto selected = std::ranges::find(matches_, buffer.selection());
  std::string words = say(selected != matches_.end() ? "find.which" : "find.count",
                          grouped(std::ssize(matches_)), grouped(selected - matches_.begin() + 1));
  if (matches_.empty()) words = sought_.text.empty() ? "" : say("find.none");
  Type{kSmallType - 1, matches_.empty() ? colours().bad : colours().muted}.drawIn(
      count.corner, count.size, words, 0.5F);
  trace::state("matches", words);
}

void FindBar::drawReplacing(Box row, editing::TextBuffer& buffer, const wording::Strings& say) {
  const Box all = row.cutRight(buttonWidth(say("find.replace_all")), px(4));
  const Box one = row.cutRight(buttonWidth(say("find.replace")), px(4));
  // The field first, so that Tab leads to it from the one above.
  const bool entered = typeInto("replacement", row, replacement_, say("find.replacement_hint"));
  if (button("replace-one", one, say("find.replace")) || entered)
    replaceMatch(buffer, sought_, replacement_);
  if (button("replace-all", all, say("find.replace_all")))
    replaceAll(buffer, sought_, replacement_);
}

void FindBar::drawLineNumber(Box row, editing::TextBuffer& buffer, const wording::Strings& say) {
  const int lines = buffer.end().line + 1;
  if (!typeInto("line", row, lineNumber_, say("find.line_hint", grouped(lines)))) return;
  const long number = std::strtol(replaced(lineNumber_, ",", "").c_str(), nullptr, 10);
  lineNumber_.clear();
  if (number < 1) return;
  buffer.moveTo({static_cast<int>(std::min<long>(number, lines)) - 1, 0});
  editing::moveCaret(buffer, editing::Motion::LineStart, false);
  close();
}

FindBar::Outcome FindBar::draw(Box& box, editing::TextBuffer& buffer, const wording::Strings& say) {
  if (mode_ == Mode::Closed) return {};
  const editing::Selection before = buffer.selection();
  const float rows = mode_ == Mode::Replace ? 2 : 1;
  Box bar = box.cutTop(rows * px(kControlHeight + 4));
  const Panel panel("find", bar, Panel::Look::Bare, kNoScrolling);
  bar.cutLeft(px(4));
  Box first = bar.cutTop(px(kControlHeight), px(4));
  const bool closes = smallButton("find-close", first, "×", say("find.close"));
  mode_ == Mode::GoToLine ? drawLineNumber(first, buffer, say) : drawFinding(first, buffer, say);
  if (mode_ == Mode::Replace) drawReplacing(bar.cutTop(px(kControlHeight)), buffer, say);
  if (closes) close();
  return {buffer.selection() != before, mode_ == Mode::Closed};
}

}  // namespace warpbook::ui
