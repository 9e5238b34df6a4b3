// Taking a page out of the window: as data, a picture or a program, or as the command that opens it
// again.
#pragma once

#include <string>

#include "ui/workbook.hpp"

namespace warpbook::ui {

// A new file's name in ~/Downloads, or else in the home folder. Throws Problem.
Path exportFile(const Page& page, const std::string& extension);

// The sweep if one is in sight, or else the run. Each tells the reader where it went, or why not.
void exportJson(Workbook& workbook);
void exportCsv(Workbook& workbook);

// The lesson with the reader's settings and edits, and all their answers. Each is a new folder.
void exportProgram(Workbook& workbook);
void exportAnswers(Workbook& workbook);

// For a POSIX shell.
std::string commandLineOf(Workbook& workbook);

}  // namespace warpbook::ui
