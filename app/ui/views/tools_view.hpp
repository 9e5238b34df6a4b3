// The row above the result: the way of looking at it, Careful, Pin and Export.
#pragma once
#include "ui/views/view.hpp"

namespace warpbook::ui {

void drawTools(const OpenPage& open, Box row, Requests& asked);

}  // namespace warpbook::ui
