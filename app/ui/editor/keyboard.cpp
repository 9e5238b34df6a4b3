#include "ui/editor/keyboard.hpp"

#include <imgui_internal.h>

#include <array>

#include "editing/closing_brackets.hpp"
#include "editing/commands.hpp"

namespace warpbook::ui {
namespace {

constexpr ImGuiKeyChord kCtrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord kShift = ImGuiMod_Shift;

bool isModifier(const ImGuiInputEvent& event) {
  return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
}

}  // namespace

// With Shift, each of these selects.
bool Typist::move(ImGuiKeyChord chord) const {
  const bool extending = (chord & kShift) != 0;
  const auto by = [&](editing::Motion motion) {
    editing::moveCaret(buffer, motion, extending);
    return true;
  };
  const auto byLines = [&](int count) {
    buffer.moveByLines(count, extending);
    return true;
  };
  switch (chord & ~kShift) {
    case ImGuiKey_LeftArrow:
      return by(editing::Motion::Left);
    case ImGuiKey_RightArrow:
      return by(editing::Motion::Right);
    case kCtrl | ImGuiKey_LeftArrow:
      return by(editing::Motion::WordLeft);
    case kCtrl | ImGuiKey_RightArrow:
      return by(editing::Motion::WordRight);
    case ImGuiKey_Home:
      return by(editing::Motion::LineStart);
    case ImGuiKey_End:
      return by(editing::Motion::LineEnd);
    case kCtrl | ImGuiKey_Home:
      return by(editing::Motion::TextStart);
    case kCtrl | ImGuiKey_End:
      return by(editing::Motion::TextEnd);
    case ImGuiKey_UpArrow:
      return byLines(-1);
    case ImGuiKey_DownArrow:
      return byLines(1);
    case ImGuiKey_PageUp:
      return byLines(-pageLines);
    case ImGuiKey_PageDown:
      return byLines(pageLines);
    default:
      return false;
  }
}

bool Typist::find(ImGuiKeyChord chord) const {
  const auto open = [&](FindBar::Mode mode) {
    findBar.open(mode, buffer);
    return requests.opensFindBar = true;
  };
  switch (chord) {
    case kCtrl | ImGuiKey_F:
      return open(FindBar::Mode::Find);
    case kCtrl | ImGuiKey_H:
      return open(FindBar::Mode::Replace);
    case kCtrl | ImGuiKey_G:
      return open(FindBar::Mode::GoToLine);
    case ImGuiKey_F3:
    case kShift | ImGuiKey_F3:
      return selectMatch(buffer, findBar.sought(), chord == ImGuiKey_F3 ? 1 : -1);
    default:
      return false;
  }
}

bool Typist::edit(ImGuiKeyChord chord) const {
  switch (chord) {
    case ImGuiKey_Enter:
    case kShift | ImGuiKey_Enter:
      editing::breakLine(buffer);
      break;
    case ImGuiKey_Backspace:
    case kShift | ImGuiKey_Backspace:
      if (!editing::erasePair(buffer)) editing::eraseText(buffer, editing::Motion::Left);
      break;
    case kCtrl | ImGuiKey_Backspace:
      editing::eraseText(buffer, editing::Motion::WordLeft);
      break;
    case ImGuiKey_Delete:
      editing::eraseText(buffer, editing::Motion::Right);
      break;
    case kCtrl | ImGuiKey_Delete:
      editing::eraseText(buffer, editing::Motion::WordRight);
      break;
    case ImGuiKey_Tab:
      editing::indent(buffer);
      break;
    case kShift | ImGuiKey_Tab:
      editing::outdent(buffer);
      break;
    case kCtrl | ImGuiKey_Slash:
    case kCtrl | ImGuiKey_KeypadDivide:
      editing::toggleComment(buffer);
      break;
    case ImGuiMod_Alt | ImGuiKey_UpArrow:
      editing::moveLines(buffer, -1);
      break;
    case ImGuiMod_Alt | ImGuiKey_DownArrow:
      editing::moveLines(buffer, 1);
      break;
    case kCtrl | ImGuiKey_D:
    case ImGuiMod_Alt | kShift | ImGuiKey_DownArrow:
      editing::duplicateLines(buffer);
      break;
    case kCtrl | ImGuiKey_L:
      editing::selectLines(buffer);
      break;
    case kCtrl | ImGuiKey_A:
      buffer.select({}, buffer.end());
      break;
    case kCtrl | ImGuiKey_C:
    case kCtrl | ImGuiKey_Insert:
      ImGui::SetClipboardText(editing::copyText(buffer).c_str());
      break;
    case kCtrl | ImGuiKey_X:
    case kShift | ImGuiKey_Delete:
      ImGui::SetClipboardText(editing::cutText(buffer).c_str());
      break;
    case kCtrl | ImGuiKey_V:
    case kShift | ImGuiKey_Insert:
      if (const char* text = ImGui::GetClipboardText()) editing::pasteText(buffer, text);
      break;
    case kCtrl | ImGuiKey_Z:
      buffer.undo();
      break;
    case kCtrl | ImGuiKey_Y:
    case kCtrl | kShift | ImGuiKey_Z:
      buffer.redo();
      break;
    case kCtrl | ImGuiKey_Enter:
      requests.run = true;
      break;
    case kCtrl | ImGuiKey_S:
      requests.save = true;
      break;
    case ImGuiKey_Escape:
      requests.escape = !findBar.close();
      break;
    default:
      return false;
  }
  return true;
}

bool Typist::press(ImGuiKeyChord chord) const {
  if ((chord & ~ImGuiMod_Mask_) == ImGuiKey_KeypadEnter)
    chord = (chord & ImGuiMod_Mask_) | ImGuiKey_Enter;
  if (completions.press(chord, buffer)) return true;
  const bool asksForNames = chord == (kCtrl | ImGuiKey_Space);
  if (!asksForNames && !edit(chord) && !find(chord) && !move(chord)) return false;
  if (asksForNames || (chord == ImGuiKey_Backspace && completions.isOpen())) {
    completions.offer(buffer, say, asksForNames);
  } else {
    completions.close();
  }
  return true;
}

void Typist::type(std::string_view character) const {
  if (!editing::typeBracket(buffer, character)) editing::typeCharacter(buffer, character);
  completions.offer(buffer, say, false);
}

bool isEditorsOwn(ImGuiKeyChord chord) {
  return chord == (kCtrl | ImGuiKey_F) || chord == (kCtrl | ImGuiKey_H) ||
         chord == (kCtrl | ImGuiKey_L) || chord == (kCtrl | ImGuiKey_S) ||
         chord == (kCtrl | ImGuiKey_Enter);
}

// The events are taken one by one, each with the modifiers of its own moment: a slow frame may hold
// several keys, and Ctrl may be up again by its end.
bool Typist::obeyKeys() const {
  const ImVector<ImGuiInputEvent>& events = ImGui::GetCurrentContext()->InputEventsTrail;
  ImGuiKeyChord modifiers = ImGui::GetIO().KeyMods;
  for (const ImGuiInputEvent& event : events) {
    if (isModifier(event)) modifiers ^= event.Key.Key;
  }
  bool any = false;
  for (const ImGuiInputEvent& event : events) {
    // What follows is meant for the bar.
    if (requests.opensFindBar) return true;
    const bool isShortcut =
        modifiers == kCtrl && event.Type == ImGuiInputEventType_Text && event.Text.Char == ' ';
    if (isModifier(event)) {
      modifiers ^= event.Key.Key;
    } else if (event.Type == ImGuiInputEventType_Key && event.Key.Down) {
      any = press(modifiers | event.Key.Key) || any;
    } else if (event.Type == ImGuiInputEventType_Text && event.Text.Char >= ' ' && !isShortcut) {
      std::array<char, 5> character{};
      ImTextCharToUtf8(character.data(), event.Text.Char);
      type(character.data());
      any = true;
    }
  }
  for (int code = ImGuiKey_Tab; code <= ImGuiKey_Z; ++code) {
    const auto key = static_cast<ImGuiKey>(code);
    const bool repeats = ImGui::IsKeyPressed(key, true) && !ImGui::IsKeyPressed(key, false);
    if (repeats && key != ImGuiKey_Escape) any = press(modifiers | key) || any;
  }
  return any;
}

}  // namespace warpbook::ui
