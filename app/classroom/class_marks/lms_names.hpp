// How a course website, or LMS, names the files in its download of a class's work.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace warpbook::class_marks {

enum class Lms { None, Canvas, Moodle, Blackboard };

// "canvas", "moodle" or "blackboard". Empty for None.
std::string nameOf(Lms lms);

struct LmsName {
  Lms lms = Lms::None;
  std::string id;       // by which the LMS's roster knows the student
  std::string student;  // a name that no other student has
  std::string ownName;  // as the student named the file; empty for a folder, or the LMS's own note
  bool isLate = false;
  std::optional<std::filesystem::file_time_type> attempt;
};

// `name` is the entry's, in UTF-8. Nothing if no LMS would have given it.
std::optional<LmsName> readLmsName(const Path& entry, const std::string& name, bool isFolder);

}  // namespace warpbook::class_marks
