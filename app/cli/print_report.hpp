// A report as a person reads it in a terminal.
#pragma once

#include "cli/terminal.hpp"
#include "report/report.hpp"
#include "wording/strings.hpp"

namespace warpbook::cli {

void printReport(const report::Report& report, const std::string& title,
                 const wording::Strings& say);

// As much of each figure as plain text can show, which for some is nothing.
Rows rowsOf(const report::Shape& shape, const wording::Strings& say);
void printFigures(const report::Report& report, const wording::Strings& say);

}  // namespace warpbook::cli
