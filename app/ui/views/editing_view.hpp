// One file being edited: the editor or its diff, over a bar with its state and what can be done.
#pragma once

#include "ui/editor/code_editor.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

class EditingView {
 public:
  struct Content {
    Document& document;
    std::string name;  // each scrolls by itself
    Marks marks;
    const session::Cues& cues;
    const Strings& say;
    const Preferences* preferences = nullptr;  // if the editor can be enlarged
    const Document* rungBefore = nullptr;
    bool rescroll = false;  // brings the lit lines into sight again
    bool isRunSlow = false;
    bool isOwnFile = false;  // its original is the reader's file, and not the course's
    bool isUnnamed = false;
  };

  // Fills what is left of the current card. Returns the line whose message was clicked, or 0.
  int draw(const Content& content, Requests& asked);

  void enterAt(Document& document, int line);

 private:
  enum class Shown { Code, OwnChanges, CourseChanges, RungChanges };

  void drawUpdateNotice(const Content& content, Requests& asked);
  int drawCode(const Content& content, const Box& box, bool reveal, Requests& asked);
  void drawBar(const Content& content, Box bar, Requests& asked);
  void drawState(const Content& content, const Box& bar) const;
  void drawMenu(const Content& content, const Box& opener, Requests& asked);
  void toggle(Shown wanted);

  CodeEditor editor_;
  const Document* document_ = nullptr;
  Shown shown_ = Shown::Code;
  bool scrollsDiff_ = false;
  std::vector<saved::EditFile::Version> versions_;  // as the menu was opened
};

}  // namespace warpbook::ui
