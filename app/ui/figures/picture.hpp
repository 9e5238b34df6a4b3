// A report's figures: a tab for each picture, and that picture's figures stacked below.
#pragma once

#include <string>

#include "report/report.hpp"
#include "wording/strings.hpp"

namespace warpbook::ui {

// Fills what is left of the current ImGui window. `chosen` names the picture.
void drawPictures(const report::Report& report, std::string& chosen, const wording::Strings& say);

}  // namespace warpbook::ui
