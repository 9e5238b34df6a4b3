// What the judge made of an answer: why, each case, and the counts against their goals.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

void drawVerdict(Workbook& workbook, const ExercisePage& shown, const Box& box);

}  // namespace warpbook::ui
