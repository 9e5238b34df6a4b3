// The strips above the page: the state of the link of --via, and the first of the messages.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

// Cuts what it needs off the top of the box.
void drawBanners(Workbook& workbook, Box& box);

}  // namespace warpbook::ui
