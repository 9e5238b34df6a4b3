// The text of one step, with its try buttons and questions, and the way to the next.
#pragma once
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Back and Next in a row of ImGui's layout, beside words for where the reader is.
void drawTurning(const OpenPage& open, const std::string& place, Requests& asked);

class StepView {
 public:
  void draw(const OpenPage& open, const Box& box, Requests& asked);

  // What the step last drawn would need, so as not to scroll.
  [[nodiscard]] float wantedHeight() const { return wantedHeight_; }

 private:
  float wantedHeight_ = 0;
  std::pair<const Page*, std::size_t> lastDrawn_;
};

}  // namespace warpbook::ui
