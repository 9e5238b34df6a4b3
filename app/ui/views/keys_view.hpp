// The list of keys, while the popup "keys" is open.
#pragma once

#include "ui/workbook.hpp"

namespace warpbook::ui {

// `tab` names the page's keys or the editor's.
void drawKeys(Workbook& workbook, std::string& tab);

}  // namespace warpbook::ui
