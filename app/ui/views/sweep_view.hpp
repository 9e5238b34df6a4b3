// A kernel's time against one parameter: measured now, pinned, and recorded.
#pragma once
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Fills what is left of the current ImGui window.
void drawSweep(const OpenPage& open, Requests& asked);

}  // namespace warpbook::ui
