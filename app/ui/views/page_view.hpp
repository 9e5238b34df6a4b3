// The whole window: where each view goes.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/views/controls_view.hpp"
#include "ui/views/details_view.hpp"
#include "ui/views/exercise_view.hpp"
#include "ui/views/header_view.hpp"
#include "ui/views/playground_view.hpp"
#include "ui/views/source_view.hpp"
#include "ui/views/step_view.hpp"
#include "ui/workbook.hpp"
#include "ui/xray/xray_view.hpp"

namespace warpbook::ui {

class PageView {
 public:
  void draw(Workbook& workbook);

 private:
  void drawXray(Workbook& workbook, const Box& box);
  void drawColumns(Workbook& workbook, Box box);
  void drawPresenting(Workbook& workbook, Box box);
  void drawExperiment(Workbook& workbook, Box box);

  HeaderView header_;
  StepView step_;
  SourceView source_;
  ControlsView controls_;
  DetailsView details_;
  PlaygroundView playground_;
  XrayView xray_;
  ExerciseView exercise_;
  std::string keysTab_;

  float textWidthShare_ = 0.47F;
  std::optional<float> textHeightShare_;
  float resultHeightShare_ = 0.77F;
};

}  // namespace warpbook::ui
