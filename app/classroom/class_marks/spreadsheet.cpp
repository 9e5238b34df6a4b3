#include "classroom/class_marks/spreadsheet.hpp"

#include <algorithm>
#include <format>

#include "base/problem.hpp"
#include "report/csv.hpp"
#include "text/source_text.hpp"

namespace warpbook::class_marks {
namespace {

constexpr std::size_t kBytesThatShowTheSeparator = 4096;

char separatorOf(std::string_view text) {
  // Excel's own way to say it.
  if (text.starts_with("sep=") && text.size() > 4) return text[4];
  std::string outsideQuotes;
  bool isQuoted = false;
  for (const char character : text.substr(0, kBytesThatShowTheSeparator)) {
    isQuoted ^= character == '"';
    if (!isQuoted) outsideQuotes += character;
  }
  // Names such as "Smith, Ann" and decimal commas never outnumber the other two.
  return std::ranges::max({'\t', ';', ','}, {}, [&](char separator) {
    const auto count = std::ranges::count(outsideQuotes, separator);
    return separator == ',' ? 2 * count + 1 : 6 * count;
  });
}

// Takes the cell and whatever ends it. Nothing if its quotes are not closed.
std::optional<std::string> takeCell(std::string_view& text, char separator, bool& endsRow) {
  std::string cell;
  const std::size_t first = text.find_first_not_of(' ');
  if (first != text.npos && text[first] == '"') {
    for (text.remove_prefix(first); text.starts_with('"');) {
      const std::size_t end = text.find('"', 1);
      if (end == text.npos) return std::nullopt;
      cell += text.substr(1, end - 1);
      text.remove_prefix(end + 1);
      if (text.starts_with('"')) cell += '"';
    }
  }
  const std::size_t end = std::min(text.find_first_of(std::string{separator, '\n'}), text.size());
  cell += text.substr(0, end);
  endsRow = end == text.size() || text[end] == '\n';
  text.remove_prefix(std::min(end + 1, text.size()));
  return cell.erase(cell.find_last_not_of(' ') + 1);
}

}  // namespace

std::vector<Row> readSpreadsheet(const Path& file) {
  if (readBytes(file).starts_with("PK\3\4")) throw Problem("roster.is_workbook", {file});
  const std::string whole = readSource(file);
  const char separator = separatorOf(whole);
  std::vector<Row> rows;
  for (std::string_view text = whole; !text.empty();) {
    const char* start = text.data();
    Row row;
    for (bool endsRow = false; !endsRow;) {
      const std::optional<std::string> cell = takeCell(text, separator, endsRow);
      if (!cell) {
        throw Problem("roster.open_quote",
                      {file, std::to_string(std::count(whole.data(), start, '\n') + 1)});
      }
      row.push_back(*cell);
    }
    if (!std::ranges::all_of(row, &std::string::empty) && row.front() != "sep=")
      rows.push_back(std::move(row));
  }
  return rows;
}

std::string toSpreadsheet(const std::vector<Row>& rows) {
  std::string text = "\xEF\xBB\xBF";
  for (Row row : rows) {
    for (std::string& cell : row) {
      // Moodle writes a dash where it has no date.
      if (cell != "-") cell = report::textField(cell);
    }
    text += join(row, ",") + "\r\n";
  }
  return text;
}

std::string pointsAsText(double points) {
  std::string text = std::format("{:.2f}", points);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace warpbook::class_marks
