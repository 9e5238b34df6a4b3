// How many blocks fit on a multiprocessor, what limits them, and other block sizes.
#pragma once
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Fills what is left of the current ImGui window.
void drawOccupancy(const report::Report& report, const wording::Strings& say);

}  // namespace warpbook::ui
