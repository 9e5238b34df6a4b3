// The Playground's files: their tabs and menus over the editor.
#pragma once

#include "session/playground.hpp"
#include "ui/views/editing_view.hpp"

namespace warpbook::ui {

// The items that begin a program from a template, and those that open a recent one.
void drawTemplateItems(const Strings& say, Requests& asked);
void drawRecentItems(const session::Playground& playground, Requests& asked);

class ProgramSourceView {
 public:
  void draw(const session::Playground& playground, const session::Proofreader& proofreader,
            const Box& box, const Strings& say, Requests& asked);

 private:
  // For a file that the editor cannot take. Returns the line that was clicked, or 0.
  int drawUneditable(const session::Playground& playground, const Marks& marks, Requests& asked);

  EditingView editing_;
  // That file cut into lines, and which revision of which file it is.
  std::vector<std::string> lines_;
  std::pair<int, std::string> linesOf_;
};

}  // namespace warpbook::ui
