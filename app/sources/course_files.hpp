// The files of a course as one run sees them: the reader's edits, and else what is under the root.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/request.hpp"

namespace warpbook::sources {

// Reads each file once. Paths are relative to the root. With no root, there are only the edits.
class CourseFiles {
 public:
  CourseFiles(Path root, report::Edits edits);

  // Null if there is no such file in lessons/ or kernels/. Throws Problem.
  const std::string* find(const std::string& file);

  // Those of these files that exist, and then all of the course's that they include.
  std::vector<std::string> reachedFrom(const std::vector<std::string>& files);

  // The text with each of the course's headers named by its path, which is how NVRTC knows it.
  std::string withFullIncludes(const std::string& file);

 private:
  struct Include {
    std::size_t start = 0;  // of the name in the text
    std::size_t length = 0;
    std::string file;
  };
  const std::vector<Include>& includesOf(const std::string& file);

  Path root_;
  report::Edits edits_;
  std::map<std::string, std::optional<std::string>> originals_;
  std::map<std::string, std::vector<Include>> includes_;
};

// Whether this is a plain path into lessons/ or kernels/, with no ".." to lead out again.
bool isCoursePath(const std::string& file);

// The files from which all the others of a program are reached.
std::vector<std::string> filesNamedBy(const report::Recipe& recipe);

// All that a job needs of its course to be built and run elsewhere, as it is on the disk: its
// sources, what they or its edits include, and the data beside its lesson.toml. Throws Problem.
report::Edits filesOf(const report::Job& job);

// Text that differs for any two sets of edits, to name what was made from them.
std::string describe(const report::Edits& edits);

// Makes `folder` look like `original` with these files changed. Whatever they leave alone is a
// link. Throws Problem and the file system's errors.
void writeOverlay(const Path& folder, const Path& original, const report::Edits& files);

}  // namespace warpbook::sources
