// Puts the marks into a roster, as its LMS imports them.
#include <algorithm>
#include <charconv>

#include "classroom/class_marks/roster.hpp"

namespace warpbook::class_marks {
namespace {

// "1,000.50" and "10,5" are both read. Nothing unless it begins with a number above 0.
std::optional<double> maximumIn(std::string text) {
  text = replaced(comparable(text), ",", text.find('.') != text.npos ? "" : ".");
  double number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number > 0 && number < 1e9 ? std::optional(number) : std::nullopt;
}

// Canvas writes "Homework 1 (4711)", and Blackboard "Homework 1 [Total Pts: 10 Score] |664617".
std::string titleOfColumn(const Roster& roster, const std::string& heading) {
  if (roster.lms == Lms::Canvas) return heading.substr(0, heading.rfind(" ("));
  return roster.lms == Lms::Blackboard ? heading.substr(0, heading.rfind(" [")) : heading;
}

std::optional<double> maximumOf(const Roster& roster, std::size_t column) {
  const std::string& heading = roster.heading[column];
  if (roster.lms == Lms::Canvas && !roster.pointsPossible.empty())
    return maximumIn(roster.pointsPossible[column]);
  if (roster.lms == Lms::Blackboard) {
    const std::size_t digit = heading.find_first_of("0123456789", heading.rfind(" ["));
    return digit < heading.rfind(']') ? maximumIn(heading.substr(digit)) : std::nullopt;
  }
  const std::size_t maximum = columnNamed(roster.heading, "Maximum Grade");
  if (maximum == roster.heading.size()) return std::nullopt;
  for (const Roster::Member& member : roster.members) {
    if (const std::optional<double> most = maximumIn(member.cells[maximum])) return most;
  }
  throw Problem("roster.no_maximum", {roster.file, roster.heading[maximum]});
}

// Those that could take marks.
std::vector<std::size_t> columnsOfMarks(const Roster& roster) {
  const bool hasOwn = roster.lms == Lms::Canvas || roster.lms == Lms::Blackboard;
  std::vector<std::size_t> columns;
  for (std::size_t index = hasOwn ? roster.identityColumns : 0; index < roster.heading.size();
       ++index) {
    if (!hasOwn || titleOfColumn(roster, roster.heading[index]) != roster.heading[index])
      columns.push_back(index);
  }
  return columns;
}

}  // namespace

MarksColumn chooseColumn(const Roster& roster, const std::string& asked,
                         const std::vector<std::string>& titles) {
  std::vector<std::string> wanted = roster.lms == Lms::Moodle ? Row{"Grade"} : titles;
  if (!asked.empty()) wanted = {asked};
  std::vector<std::size_t> matches;
  std::vector<std::string> headings;
  for (const std::size_t index : columnsOfMarks(roster)) {
    const std::string& heading = headings.emplace_back(roster.heading[index]);
    if (columnNamed(wanted, heading) < wanted.size() ||
        columnNamed(wanted, titleOfColumn(roster, heading)) < wanted.size())
      matches.push_back(index);
  }
  if (matches.size() == 1)
    return {roster.heading[matches.front()], matches.front(), maximumOf(roster, matches.front())};
  if (!matches.empty() || (!asked.empty() && roster.lms != Lms::None))
    throw Problem("roster.which_column", {roster.file, wanted.front(), join(headings, "; ")});
  return {wanted.front()};
}

std::string toImport(const Roster& roster, const MarksColumn& column,
                     const std::map<std::string, double>& totals, double outOf) {
  // Other assignments' columns are left out, so that an old export overwrites no newer mark.
  const auto rowWith = [&](Row cells, const std::string& mark) {
    cells.resize(roster.identityColumns);
    const bool isAmongThem = column.index && *column.index < cells.size();
    (isAmongThem ? cells[*column.index] : cells.emplace_back()) = mark;
    return cells;
  };
  const double most = column.outOf.value_or(outOf);
  std::vector<Row> rows = {rowWith(roster.heading, column.heading)};
  if (roster.lms == Lms::Canvas) {
    rows.push_back(rowWith({"Points Possible"}, pointsAsText(most)));
  }
  for (const Roster::Member& member : roster.members) {
    rows.push_back(rowWith(member.cells, pointsAsText(totals.at(member.student) * most / outOf)));
  }
  return toSpreadsheet(rows);
}

}  // namespace warpbook::class_marks
