#include "ui/editor/code_editor.hpp"

#include <imgui_internal.h>

#include <cmath>
#include <utility>

#include "editing/commands.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/draw/legibility.hpp"
#include "ui/draw/syntax.hpp"
#include "ui/draw/widgets.hpp"
#include "ui/editor/context_menu.hpp"
#include "ui/editor/sheet.hpp"

namespace warpbook::ui {
namespace {

void scrollToShow(const Sheet& sheet, editing::Position caret) {
  const ImRect sight = ImGui::GetCurrentWindow()->InnerRect;
  const ImVec2 place = sheet.placeOf(caret);
  const ImVec2 before = place - ImVec2(sheet.gutter() + px(16), 0) - sight.Min;
  const ImVec2 beyond = place + ImVec2(px(16), sheet.pitch()) - sight.Max;
  const ImVec2 move = ImMin(before, {0, 0}) + ImMax(beyond, {0, 0});
  if (move.x != 0) ImGui::SetScrollX(ImGui::GetScrollX() + move.x);
  if (move.y != 0) ImGui::SetScrollY(ImGui::GetScrollY() + move.y);
}

// Brings the marked lines to the middle, or the first of them to the top if they do not all fit.
void scrollToMarks(const Sheet& sheet, const Marks& marks, float height) {
  if (marks.pointed == 0 && marks.lit.empty()) return;
  const float top = sheet.topOf((marks.pointed != 0 ? marks.pointed : *marks.lit.begin()) - 1);
  const float bottom = sheet.topOf(marks.pointed != 0 ? marks.pointed : *marks.lit.rbegin());
  const float linesAbove = std::max(0.0F, std::floor((height - bottom + top) / 2 / sheet.pitch()));
  ImGui::SetNextWindowScroll({0, std::max(0.0F, top - linesAbove * sheet.pitch())});
}

// Lit lines below the pane would go unnoticed, so a button in its corner leads to them.
void offerLitLinesBelow(const Sheet& sheet, const Marks& marks, const Box& pane) {
  const auto next = marks.lit.upper_bound(sheet.lineAt(pane.end().y));
  if (next == marks.lit.end() || sheet.topOf(*next) <= ImGui::GetScrollY() + pane.size.y) return;
  if (litLinesButton(pane, *next)) ImGui::SetScrollY(sheet.topOf(*next - 3));
}

// The first lit line, or a line that is pointed at, must be wholly in sight.
void noteIfOutOfSight(const Sheet& sheet, const Marks& marks) {
  if (!legibility::isOn() || (marks.pointed == 0 && marks.lit.empty())) return;
  const int line = marks.pointed != 0 ? marks.pointed : *marks.lit.begin();
  const float top = sheet.placeOf({line - 1, 0}).y;
  const ImRect sight = ImGui::GetCurrentWindow()->InnerClipRect;
  if (top < sight.Min.y - 1 || top + sheet.pitch() > sight.Max.y + 1)
    legibility::noteFault("lit line " + std::to_string(line) + " is out of sight");
}

void claimKeyboard(ImGuiID id, ImVec2 caret, float height) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  // A scroll bar or a message may be held for a while.
  if (context.ActiveId == 0) {
    ImGui::SetActiveID(id, ImGui::GetCurrentWindow());
    ImGui::SetFocusID(id, ImGui::GetCurrentWindow());
    ImGui::FocusWindow(ImGui::GetCurrentWindow());
  }
  if (context.ActiveId == id) {
    ImGui::SetActiveIdUsingAllKeyboardKeys();
    context.ActiveIdAllowOverlap = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  }
  ImGuiPlatformImeData& input = context.PlatformImeData;
  input.WantVisible = input.WantTextInput = true;
  input.InputPos = caret;
  input.InputLineHeight = height;
  input.ViewportId = ImGui::GetMainViewport()->ID;
}

void showHelpUnderPointer(const Sheet& sheet, const editing::TextBuffer& buffer,
                          const wording::Strings& say) {
  const ImVec2 pointer = ImGui::GetMousePos();
  const editing::Selection word = editing::wordAt(buffer, sheet.positionAt(pointer));
  const ImRect place(sheet.placeOf(word.start()),
                     sheet.placeOf(word.end()) + ImVec2(0, sheet.pitch()));
  const std::string help = helpOn(buffer.between(word.start(), word.end()), say);
  if (help.empty() || !place.Contains(pointer)) return;
  tooltip(help);
  trace::state("help", help);
}

void traceEditor(const editing::TextBuffer& buffer, const Marks& marks, bool focused) {
  if (!trace::enabled()) return;
  trace::state("code", buffer.text());
  trace::state("typing", focused ? "yes" : "no");
  trace::state("caret", std::to_string(buffer.caret().line + 1) + ":" +
                            std::to_string(buffer.caret().byte + 1));
  trace::state("selected", buffer.between(buffer.selection().start(), buffer.selection().end()));
  trace::state("pointed", std::to_string(marks.pointed));
  std::vector<std::string> flaws;
  flaws.reserve(marks.flaws.size());
  for (const auto& [line, flaw] : marks.flaws) {
    flaws.push_back(std::to_string(line) + ": " + flaw.label);
  }
  trace::state("flaws", join(flaws, "\n"));
}

}  // namespace

bool isTypingCode() {
  return ImGui::GetIO().WantTextInput && ImGui::GetCurrentContext()->ActiveIdUsingAllKeyboardKeys;
}

// Returns whether it has just come by a key, which must not also be typed.
bool CodeEditor::takeFocus(ImGuiID id, const Box& box, bool clicked, bool isOnList) {
  const bool wasAway = std::exchange(id_, id) != id || frame_ + 1 != ImGui::GetFrameCount();
  frame_ = ImGui::GetFrameCount();
  const bool clickedElsewhere = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !isOnList &&
                                !ImGui::IsMouseHoveringRect(box.corner, box.end(), false);
  if (wasAway || clickedElsewhere || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup))
    focused_ = false;
  const bool asked =
      std::exchange(entering_, false) || ImGui::GetCurrentContext()->NavActivateId == id;
  const bool byKey = asked && !focused_;
  focused_ = focused_ || byKey || clicked;
  if (!focused_) clicks_ = 0;
  if (!focused_ && ImGui::GetActiveID() == id) ImGui::ClearActiveID();
  return byKey;
}

// Returns whether a drag is under way.
bool CodeEditor::followMouse(const Sheet& sheet, editing::TextBuffer& buffer, bool clicked) {
  const ImGuiIO& io = ImGui::GetIO();
  if (clicked) {
    const bool onNumbers = io.MousePos.x < ImGui::GetWindowPos().x + sheet.gutter() - px(4);
    clicks_ = onNumbers ? 3 : (io.MouseClickedCount[ImGuiMouseButton_Left] - 1) % 3 + 1;
  }
  // The frame of the release may also bring the last of the movement.
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    clicks_ = 0;
  if (clicks_ == 0 || !ImGui::IsMousePosValid()) return false;
  const editing::Position place = sheet.positionAt(io.MousePos);
  editing::Selection under{place, place};
  if (clicks_ > 1)
    under = clicks_ == 2 ? editing::wordAt(buffer, place) : editing::wholeLine(buffer, place.line);
  if (clicked) {
    const editing::Position anchor = buffer.selection().anchor;
    grabbed_ = io.KeyShift ? editing::Selection{anchor, anchor} : under;
  }
  if (under.start() < grabbed_.start()) {
    buffer.select(grabbed_.end(), under.start());
  } else {
    buffer.select(grabbed_.start(), std::max(under.end(), grabbed_.end()));
  }
  return true;
}

std::optional<ImGuiKeyChord> CodeEditor::offerMenu(const Sheet& sheet, editing::TextBuffer& buffer,
                                                   bool hovered, const wording::Strings& say) {
  if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    const editing::Position place = sheet.positionAt(ImGui::GetMousePos());
    if (place < buffer.selection().start() || place > buffer.selection().end())
      buffer.moveTo(place);
    ImGui::OpenPopup(kContextMenu);
  }
  const std::optional<ImGuiKeyChord> chosen = drawContextMenu(say);
  entering_ = entering_ || chosen.has_value();
  return chosen;
}

CodeEditor::Outcome CodeEditor::draw(const std::string& name, Box box, editing::TextBuffer& buffer,
                                     const Look& look, const wording::Strings& say) {
  Outcome outcome;
  if (std::exchange(findsNext_, false)) findBar_.open(FindBar::Mode::Find, buffer);
  if (look.ownsFindKeys && !focused_ && !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) {
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_H))
      findBar_.open(FindBar::Mode::Replace, buffer);
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_G))
      findBar_.open(FindBar::Mode::GoToLine, buffer);
  }
  const FindBar::Outcome found = findBar_.draw(box, buffer, say);
  entering_ = entering_ || found.givesKeyboardBack;
  const bool isOnList = completions_.followMouse(buffer);
  Sheet sheet(buffer, look.marks, look.size, box.size.x - ImGui::GetStyle().ScrollbarSize);
  // The text does not jump under the reader's hands to show a line that is in sight.
  const bool inSight = focused_ && sheet.topOf(look.marks.pointed - 1) >= scrolled_ &&
                       sheet.topOf(look.marks.pointed) <= scrolled_ + box.size.y;
  if (look.reveal && !inSight) scrollToMarks(sheet, look.marks, box.size.y);
  ImGui::SetNextWindowContentSize(sheet.extent());
  const Panel panel(name.c_str(), box, Panel::Look::Bare, ImGuiWindowFlags_HorizontalScrollbar);
  if (!focused_) scrollByKeys(ImGuiMod_Alt);
  scrolled_ = ImGui::GetScrollY();
  sheet.placeAt(ImGui::GetCursorScreenPos());
  sheet.drawLines(look.changed, findBar_.matches(), focused_);
  noteIfOutOfSight(sheet, look.marks);
  outcome.clickedFlaw = sheet.drawMessages();
  if (!focused_) offerLitLinesBelow(sheet, look.marks, box);

  // Last, so that what lies on it takes a click first.
  const ImGuiID id = ImGui::GetID("editor");
  const ImRect sight = ImGui::GetCurrentWindow()->InnerRect;
  const ImRect middle(sight.Min + px(12, 12), sight.Max - px(12, 12));
  ImGui::ItemAdd(sight, id, &middle);
  trace::markItem("editor");
  const bool hovered = ImGui::ItemHoverable(sight, id, 0) && !isOnList;
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  const bool clicked = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const std::optional<ImGuiKeyChord> fromMenu = offerMenu(sheet, buffer, hovered, say);
  const bool cameByKey = takeFocus(id, box, clicked, isOnList);
  if (clicked || !focused_) completions_.close();
  // A pointer that was left lying on a name must not cover what is being typed.
  pointerHasMoved_ = pointerHasMoved_ || ImGui::GetIO().MouseDelta != ImVec2();
  if (hovered && pointerHasMoved_ && !completions_.isOpen() && !ImGui::IsAnyMouseDown())
    showHelpUnderPointer(sheet, buffer, say);
  if (found.movedCaret &&
      !sight.Contains(sheet.placeOf(buffer.caret()) + ImVec2(0, sheet.pitch()))) {
    ImGui::SetScrollY(sheet.topOf(buffer.caret().line) - sight.GetHeight() / 2);
  } else if (found.movedCaret) {
    scrollToShow(sheet, buffer.caret());
  }
  if (!focused_ && ImGui::IsItemFocused() && ImGui::GetIO().NavVisible)
    Box{sight.Min, sight.GetSize()}.outline(colours().accent, px(4));
  traceEditor(buffer, look.marks, focused_);
  if (!focused_) return outcome;

  // The keyboard arrives at what is in sight, rather than scrolling away from it.
  if (cameByKey && !found.givesKeyboardBack &&
      !sight.Contains(sheet.placeOf(buffer.caret()) + px(1, 1))) {
    const auto lit = look.marks.lit.upper_bound(sheet.lineAt(sight.Min.y));
    int line = lit != look.marks.lit.end() ? *lit - 1 : sheet.lineAt(sight.Min.y + sheet.pitch());
    if (look.marks.pointed != 0) line = look.marks.pointed - 1;
    buffer.moveTo({line, 0});
    editing::moveCaret(buffer, editing::Motion::LineStart, false);
  }
  const bool dragging = followMouse(sheet, buffer, clicked);
  if (std::exchange(revealsCaret_, cameByKey) || dragging) scrollToShow(sheet, buffer.caret());
  claimKeyboard(id, sheet.placeOf(buffer.caret()), sheet.pitch());
  completions_.draw(sheet.placeOf(buffer.caret()), sheet.pitch(), say);
  // After all that uses the sheet, which is of the text as this frame began.
  const int pageLines = std::max(1, static_cast<int>(sight.GetHeight() / sheet.pitch()) - 1);
  const Typist typist{buffer, completions_, findBar_, say, pageLines, outcome.requests};
  if (fromMenu ? typist.press(*fromMenu) : !cameByKey && typist.obeyKeys()) {
    revealsCaret_ = true;
    pointerHasMoved_ = false;
  }
  if (outcome.requests.opensFindBar) {
    focused_ = false;
    ImGui::ClearActiveID();
  }
  return outcome;
}

}  // namespace warpbook::ui
