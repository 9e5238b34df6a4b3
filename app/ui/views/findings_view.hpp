// The findings on a student's program, a card each, which leads to its lines.
#pragma once
#include "ui/views/view.hpp"

namespace warpbook::ui {

// The finding and the line that stand out. The list scrolls to it on that cue.
struct ChosenFinding {
  std::optional<std::size_t> index;
  report::SourceLine line;
  const session::Cues& cues;
};

// In ImGui's layout, within a window that scrolls. A click on one of a finding's two quoted lines
// goes to that line, and any other click to its moment in the X-ray.
void drawFindings(const std::vector<report::Finding>& findings,
                  const std::vector<report::SourceFile>& sources, const ChosenFinding& chosen,
                  const Strings& say, Requests& asked);

}  // namespace warpbook::ui
