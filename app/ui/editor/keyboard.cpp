#include "ui/editor/keyboard.hpp"

#include <imgui_internal.h>

#include <array>

#include "editing/commands.hpp"

namespace warpbook::ui {
namespace {

constexpr ImGuiKeyChord kCtrl = ImGuiMod_Ctrl;
constexpr ImGuiKeyChord kShift = ImGuiMod_Shift;

struct Typist {
  editing::TextBuffer& buffer;
  int pageLines;
  EditorRequests& requests;

  // With Shift, each of these selects.
  [[nodiscard]] bool move(ImGuiKeyChord chord) const {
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

  [[nodiscard]] bool press(ImGuiKeyChord chord) const {
    if ((chord & ~ImGuiMod_Mask_) == ImGuiKey_KeypadEnter)
      chord = (chord & ImGuiMod_Mask_) | ImGuiKey_Enter;
    switch (chord) {
      case ImGuiKey_Enter:
      case kShift | ImGuiKey_Enter:
        editing::breakLine(buffer);
        break;
      case ImGuiKey_Backspace:
      case kShift | ImGuiKey_Backspace:
        editing::eraseText(buffer, editing::Motion::Left);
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
        requests.escape = true;
        break;
      default:
        return move(chord);
    }
    return true;
  }
};

bool isModifier(const ImGuiInputEvent& event) {
  return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
}

}  // namespace

// The events are taken one by one, each with the modifiers of its own moment: a slow frame may hold
// several keys, and Ctrl may be up again by its end.
bool obeyEditorKeys(editing::TextBuffer& buffer, int pageLines, EditorRequests& requests) {
  const Typist typist{buffer, pageLines, requests};
  const ImVector<ImGuiInputEvent>& events = ImGui::GetCurrentContext()->InputEventsTrail;
  ImGuiKeyChord modifiers = ImGui::GetIO().KeyMods;
  for (const ImGuiInputEvent& event : events) {
    if (isModifier(event)) modifiers ^= event.Key.Key;
  }
  bool any = false;
  for (const ImGuiInputEvent& event : events) {
    if (isModifier(event)) {
      modifiers ^= event.Key.Key;
    } else if (event.Type == ImGuiInputEventType_Key && event.Key.Down) {
      any = typist.press(modifiers | event.Key.Key) || any;
    } else if (event.Type == ImGuiInputEventType_Text && event.Text.Char >= ' ') {
      std::array<char, 5> character{};
      ImTextCharToUtf8(character.data(), event.Text.Char);
      editing::typeCharacter(buffer, character.data());
      any = true;
    }
  }
  for (int code = ImGuiKey_Tab; code <= ImGuiKey_Z; ++code) {
    const auto key = static_cast<ImGuiKey>(code);
    const bool repeats = ImGui::IsKeyPressed(key, true) && !ImGui::IsKeyPressed(key, false);
    if (repeats && key != ImGuiKey_Escape) any = typist.press(modifiers | key) || any;
  }
  return any;
}

}  // namespace warpbook::ui
