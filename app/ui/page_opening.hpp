// A lesson's page as the reader left it, with their edits and answers.
#pragma once

#include "ui/editor/desk.hpp"
#include "ui/page.hpp"

namespace warpbook::ui {

// With no `data` folder, nothing is read from the reader's files or saved to them.
Page openPage(const course::Lesson& lesson, const saved::LessonProgress& saved, Desk& desk,
              const Path& data, const Desk::Warn& warn);

// Takes its documents off the desk.
void closePage(const Page& page, Desk& desk);

}  // namespace warpbook::ui
