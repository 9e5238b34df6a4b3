// The Playground's page: a student's source beside what came of running it.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/views/output_view.hpp"
#include "ui/views/picker_view.hpp"
#include "ui/views/program_result_view.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

class PlaygroundView {
 public:
  void draw(Workbook& workbook, Box box);

 private:
  void drawSource(Playground& playground, const Box& box, const wording::Strings& say);
  void drawOutput(const Playground& playground, const Box& box, const wording::Strings& say);

  PickerView picker_;
  ProgramResultView result_;
  OutputView output_;
  // The file in sight, cut into lines, and which revision of which file that is.
  std::vector<std::string> lines_;
  std::pair<int, std::string> linesOf_;

  float sourceWidthShare_ = 0.52F;
  float resultHeightShare_ = 0.74F;
};

}  // namespace warpbook::ui
