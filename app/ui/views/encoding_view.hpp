// The menu of encodings for files that are not UTF-8.
#pragma once

#include "text/encoding.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Cut from the right of the bar.
void drawEncodingMenu(const EncodingSetting& setting, Box& bar, const Strings& say,
                      Requests& asked);

}  // namespace warpbook::ui
