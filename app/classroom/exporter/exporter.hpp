// Takes work out of Warpbook as a folder, which must be new or empty. Both throw Problem.
#pragma once

#include "base/layout.hpp"
#include "course/course.hpp"

namespace warpbook::exporter {

struct Program {
  const course::Lesson& lesson;
  report::Values settings;  // become its defaults
  report::Edits edits;
  std::string language;
  // A run with these edits, if there was one. Unless its launches ended, a GPU that may have a
  // watchdog does not get them.
  const report::Report* trial = nullptr;
};

// The lesson's sources and the kit's, with a build.sh that needs only nvcc.
void writeProgram(const Layout& layout, const Program& program, const Path& folder);

// The student's answers as `warpbook grade` takes them. Those that are still the starter are left
// out. Returns the ids of the others. `place` is a zip file if its name says so.
std::vector<std::string> writeAnswers(const std::vector<const course::Lesson*>& lessons,
                                      const Path& place);

}  // namespace warpbook::exporter
