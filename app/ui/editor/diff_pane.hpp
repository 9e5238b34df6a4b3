// Two texts as one, with the lines that were removed and added marked.
#pragma once

#include <string>

#include "ui/draw/widgets.hpp"

namespace warpbook::ui {

// `scroll` brings the first difference into sight, or else `focus`, a line of `after` from 1.
void drawDiffPane(const std::string& name, const Box& box, const std::string& before,
                  const std::string& after, bool scroll, int focus = 0);

}  // namespace warpbook::ui
