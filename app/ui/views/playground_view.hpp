// The Playground's page: a student's source beside what came of running it.
#pragma once

#include "ui/views/output_view.hpp"
#include "ui/views/program_result_view.hpp"
#include "ui/views/program_source_view.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

class PlaygroundView {
 public:
  void draw(const session::Playground& playground, const session::Proofreader& proofreader,
            const SpeedContent& speed, Box box, Requests& asked);

 private:
  void drawOutput(const session::Playground& playground, const Box& box,
                  const wording::Strings& say);

  ProgramSourceView source_;
  ProgramResultView result_;
  OutputView output_;

  float sourceWidthShare_ = 0.52F;
  float resultHeightShare_ = 0.74F;
  float speedHeightShare_ = 0.86F;  // the same while the Speed tab is shown
};

// Tells the window tests how it stands.
void tracePlayground(const session::Playground& playground, bool isSettled);

}  // namespace warpbook::ui
