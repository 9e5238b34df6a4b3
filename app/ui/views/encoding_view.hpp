// The menu of encodings for files that are not UTF-8, and the note that names those files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/draw/widgets.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

class EncodingView {
 public:
  // Reads those files again if the menu or the language has changed their encoding. That replaces
  // a pack's pages, so call it before anything of the frame is drawn.
  void update(Workbook& workbook);

  // Cut from the right of the bar, and only while there is such a file.
  void draw(Workbook& workbook, Box& bar);

 private:
  void showNote(Workbook& workbook, const std::vector<std::string>& files);

  std::optional<std::string> picked_;  // in the frame before; empty follows the language
  std::vector<std::string> files_;
  report::Phrase note_;
};

}  // namespace warpbook::ui
