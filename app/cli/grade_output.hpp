// What `grade` tells: each student's feedback, the files of marks, and its notes to the instructor.
#pragma once

#include "classroom/class_marks/grading.hpp"
#include "classroom/class_marks/marks.hpp"
#include "cli/context.hpp"

namespace warpbook::cli {

// What the instructor should know besides the marks.
struct Account {
  std::vector<std::string> notes;
  std::vector<class_marks::PassedOver> ungraded;
  std::map<std::string, class_marks::Similarities> similarities;  // by exercise
  std::string import;  // the marks for the LMS, if there is a roster
};

class_marks::Mark markFor(const class_marks::Outcome& outcome, const class_marks::Student& student,
                          const course::Exercise& exercise, const Context& context);

// Throws Problem.
void writeMarks(const std::vector<class_marks::Sheet>& sheets, const Account& account,
                const Path& out, const Context& context);

void printSummary(const std::vector<class_marks::Sheet>& sheets, const wording::Strings& say);

// On stderr: the first of each kind of note, and where the files are.
void tellInstructor(const Account& account, const Path& out, const wording::Strings& say);

}  // namespace warpbook::cli
