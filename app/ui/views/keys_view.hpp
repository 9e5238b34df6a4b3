// The list of keys, while the popup "keys" is open.
#pragma once
#include "session/screen.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

// `tab` names the page's keys or the editor's.
void drawKeys(const session::Screen& screen, const Page& page, std::string& tab);

}  // namespace warpbook::ui
