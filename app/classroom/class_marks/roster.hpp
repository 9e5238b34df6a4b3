// The list of a class that an LMS exports, and the marks in the form that it imports.
#pragma once

#include <optional>

#include "classroom/class_marks/class_folder.hpp"
#include "classroom/class_marks/spreadsheet.hpp"

namespace warpbook::class_marks {

struct Roster {
  struct Member {
    Row cells;  // as many as the heading has
    std::string id;
    std::string name;
    std::string student;  // the name of the Student who this is, once they are matched
  };

  Path file;
  Lms lms = Lms::None;  // None is any other list
  Row heading;
  Row pointsPossible;               // Canvas's second row, if it has one
  std::size_t identityColumns = 0;  // the first columns, which say who a row is
  std::vector<Member> members;
};

// Throws Problem.
Roster readRoster(const Path& file);

// Gives each student the name that the roster has, and adds a student with no files for each member
// who handed nothing in. Throws Problem if nobody is in both.
void matchRoster(Roster& roster, ClassFolder& folder);

// Where the marks go in the file for the LMS.
struct MarksColumn {
  std::string heading;
  std::optional<std::size_t> index;  // in the roster, unless it is new
  std::optional<double> outOf;       // if the LMS has its own maximum
};

// The column that `asked` names. If that is empty, the one that is named as one of `titles` is, or
// else a new one. Throws Problem.
MarksColumn chooseColumn(const Roster& roster, const std::string& asked,
                         const std::vector<std::string>& titles);

// `totals` are by the students' names. They are scaled from `outOf` to the column's own maximum.
std::string toImport(const Roster& roster, const MarksColumn& column,
                     const std::map<std::string, double>& totals, double outOf);

// In lower case, with no spaces at its ends.
std::string comparable(std::string text);

// The place of the heading's cell that says this; the heading's size if there is none.
std::size_t columnNamed(const Row& heading, const std::string& name);

}  // namespace warpbook::class_marks
