// The blocks of a text that are only read, in ImGui's layout.
#pragma once

#include <vector>

#include "course/prose.hpp"

namespace warpbook::ui {

void drawProse(const course::Paragraph& block);
void drawProse(const course::List& list);
void drawProse(const course::CodeBlock& block);

// Try buttons and questions, which only a step can have, are left out.
void drawProse(const std::vector<course::Block>& blocks);

}  // namespace warpbook::ui
