// The findings on a student's program, a card each, which leads to its lines.
#pragma once

#include "ui/playground.hpp"
#include "wording/strings.hpp"

namespace warpbook::ui {

// The finding and the line that stand out. The list scrolls to it if `reveal`, and clears that.
struct ChosenFinding {
  std::optional<std::size_t> index;
  report::SourceLine line;
  bool& reveal;
};

struct FindingClick {
  std::size_t index = 0;
  std::optional<report::SourceLine> line;  // if it was on one of the two that are quoted
};

// Both are in ImGui's layout, within a window that scrolls.
std::optional<FindingClick> drawFindings(const std::vector<report::Finding>& findings,
                                         const std::vector<report::SourceFile>& sources,
                                         const ChosenFinding& chosen, const wording::Strings& say);
void drawFindings(Playground& playground, const wording::Strings& say);

}  // namespace warpbook::ui
