// How many blocks fit on a multiprocessor, what limits them, and other block sizes.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

// Fills what is left of the current ImGui window.
void drawOccupancy(const report::Report& report, const wording::Strings& say);

}  // namespace warpbook::ui
