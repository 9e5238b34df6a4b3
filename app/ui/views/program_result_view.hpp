// The verdict on a student's program, with its findings, launches and the compiler's words.
#pragma once

#include <cfloat>
#include <string>

#include "ui/draw/widgets.hpp"
#include "ui/playground.hpp"
#include "ui/views/output_view.hpp"
#include "wording/strings.hpp"

namespace warpbook::ui {

class ProgramResultView {
 public:
  void draw(Playground& playground, const Box& box, const wording::Strings& say);

  // What it would have needed when it was last drawn.
  [[nodiscard]] float wantedHeight() const { return wantedHeight_; }

 private:
  OutputView compiler_;
  std::string tab_;
  int runsSeen_ = 0;
  float wantedHeight_ = FLT_MAX;
};

}  // namespace warpbook::ui
