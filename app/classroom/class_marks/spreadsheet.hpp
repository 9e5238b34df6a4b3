// A table in a CSV file, as an LMS or a spreadsheet program saves it.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace warpbook::class_marks {

using Row = std::vector<std::string>;

// The cells are parted by commas, semicolons or tabs: whichever the first lines have most of.
// Rows with nothing in them are dropped, and so are the spaces after a cell's text. Throws Problem.
std::vector<Row> readSpreadsheet(const Path& file);

// With commas, and with the byte order mark by which Excel knows UTF-8. No text can pass for a
// formula.
std::string toSpreadsheet(const std::vector<Row>& rows);

// As short as it can be written, with at most two decimals: "7.5".
std::string pointsAsText(double points);

}  // namespace warpbook::class_marks
