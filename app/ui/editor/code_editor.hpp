// The editor as it is seen and pointed at: numbered, coloured lines with their marks and messages.
#pragma once

#include <set>
#include <string>

#include "ui/draw/code_pane.hpp"
#include "ui/draw/widgets.hpp"
#include "ui/editor/keyboard.hpp"

namespace warpbook::ui {

// Whether an editor has the keyboard.
bool isTypingCode();

class Sheet;

class CodeEditor {
 public:
  struct Look {
    float size = kSmallType;
    Marks marks;                // a flaw's label is written out under its line
    std::set<int> changed;      // lines that have a bar in the margin
    bool reveal = false;        // brings the pointed or the lit lines into sight
    bool ownsFindKeys = false;  // even while the keyboard is elsewhere on the page
  };

  struct Outcome {
    EditorRequests requests;
    int clickedFlaw = 0;  // its line
  };

  // Each `name` scrolls by itself.
  Outcome draw(const std::string& name, Box box, editing::TextBuffer& buffer, const Look& look,
               const wording::Strings& say);

  // From the next draw() on.
  void enter() { entering_ = true; }
  void find() { findsNext_ = true; }
  void leave() { focused_ = false; }
  [[nodiscard]] bool isFocused() const { return focused_; }

 private:
  bool takeFocus(ImGuiID id, const Box& box, bool clicked, bool isOnList);
  bool followMouse(const Sheet& sheet, editing::TextBuffer& buffer, bool clicked);
  // Returns the key that the chosen item stands for.
  std::optional<ImGuiKeyChord> offerMenu(const Sheet& sheet, editing::TextBuffer& buffer,
                                         bool hovered, const wording::Strings& say);

  FindBar findBar_;
  CompletionList completions_;
  bool findsNext_ = false;
  bool focused_ = false;
  bool entering_ = false;
  bool pointerHasMoved_ = false;  // since the last key
  bool revealsCaret_ = false;
  ImGuiID id_ = 0;
  int frame_ = 0;
  float scrolled_ = 0;
  int clicks_ = 0;              // that began the drag under way: 2 selects words and 3 lines
  editing::Selection grabbed_;  // by those clicks
};

}  // namespace warpbook::ui
