// The list of lessons, with the steps and exercises of the open one.
#pragma once

#include "ui/draw/widgets.hpp"
#include "ui/workbook.hpp"

namespace warpbook::ui {

inline constexpr float kLessonsWidth = 178;

// Not when presenting or zoomed far in. The title in the header then opens the list.
bool hasRoomForLessons(Workbook& workbook);

void drawLessons(Workbook& workbook, const Box& box);

// In the list's place where that has no room: the popup "lessons", if it is open.
void drawLessonsMenu(Workbook& workbook, const Box& opener);

}  // namespace warpbook::ui
