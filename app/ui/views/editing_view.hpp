// One file being edited: the editor or its diff, over a bar with its state and what can be done.
#pragma once

#include "ui/editor/code_editor.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Its name, with a dot if it is edited, or a warning if the course has changed under the edit.
std::string tabLabelOf(const Document& document);

class EditingView {
 public:
  // Fills what is left of the current card. `lit` are lines of the course's text, and `rescroll`
  // brings them into sight again.
  void draw(const OpenPage& open, Document& document, const std::set<int>& lit, bool rescroll,
            Requests& asked);

 private:
  enum class Shown { Code, OwnChanges, CourseChanges, RungChanges };

  void drawUpdateNotice(const OpenPage& open, Document& document, Requests& asked);
  void drawCode(const OpenPage& open, Document& document, const Box& box, const std::set<int>& lit,
                bool reveal, Requests& asked);
  void drawBar(const OpenPage& open, Document& document, Box bar, Requests& asked);
  void drawState(const OpenPage& open, const Document& document, const Box& bar) const;
  void drawMenu(const OpenPage& open, Document& document, const Box& opener, Requests& asked);
  void toggle(Shown wanted);

  CodeEditor editor_;
  const Document* document_ = nullptr;
  Shown shown_ = Shown::Code;
  bool scrollsDiff_ = false;
  std::vector<saved::EditFile::Version> versions_;  // as the menu was opened
};

}  // namespace warpbook::ui
