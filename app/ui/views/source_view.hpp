// A lesson's files to read and edit, with the step's lines lit, and its kernel as PTX and SASS.
#pragma once

#include "ui/views/editing_view.hpp"

namespace warpbook::ui {

class SourceView {
 public:
  void draw(Workbook& workbook, const Box& box);

 private:
  void drawListing(Workbook& workbook, const std::string& kind) const;

  EditingView editing_;
  float height_ = 0;        // when it changes, the lit lines are brought into sight again
  std::string kernelFile_;  // the one last shown, which the PTX and SASS tabs are of
};

}  // namespace warpbook::ui
