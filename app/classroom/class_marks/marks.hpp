// A class's marks, and the files that are made of them.
// docs/instructors/grading.md has their formats.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/class_marks/class_folder.hpp"
#include "classroom/class_marks/similarity.hpp"

namespace warpbook::class_marks {

struct Mark {
  std::string exercise;
  std::string title;
  std::string reason;  // empty for a PASS
  std::string feedback;
  std::string file;      // that was graded, from the student's folder; empty if there is none
  std::string encoding;  // that it was read in, if that was not certain
  std::vector<std::string> notes;
  course::Points earned;
  course::Points worth;
};

struct Sheet {
  std::string student;
  std::vector<Mark> marks;
  bool isLate = false;

  [[nodiscard]] double total() const;
  [[nodiscard]] double outOf() const;
};

// With the byte order mark by which Excel knows UTF-8. There is at least one sheet.
std::string toCsv(const std::vector<Sheet>& sheets);

std::string toJson(const std::vector<Sheet>& sheets, const std::vector<std::string>& notes,
                   const std::vector<PassedOver>& ungraded,
                   const std::map<std::string, Similarities>& similarities);

// A student's feedback.txt, under this line, which has its newline.
std::string toFeedback(const Sheet& sheet, const std::string& heading);

// Gradescope's results.json.
std::string toResults(const Sheet& sheet);

}  // namespace warpbook::class_marks
