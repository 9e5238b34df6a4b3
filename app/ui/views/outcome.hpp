// How a run went or is going, as a lesson's page and the Playground both show it.
#pragma once

#include "process/activity.hpp"
#include "ui/views/view.hpp"

namespace warpbook::ui {

// Cut from the left of `row`. PASS is a rounded pill with a tick, and FAIL a square block with a
// cross.
void drawBadge(bool passed, Box& row);

// In its place while edited code is being checked, or if it could not be: an outline, in words.
void drawOpenBadge(const std::string& words, ImU32 colour, Box& row);

// Its words and seconds, over a bar.
void drawActivity(const process::Activity& activity, Box box, const wording::Strings& say);

// The same on a card in the middle of `box`, whose old result stays in sight until the new one
// comes.
void drawActivityOver(const process::Activity& activity, const Box& box,
                      const wording::Strings& say);

}  // namespace warpbook::ui
