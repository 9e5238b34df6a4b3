// Reads lesson.toml. docs/instructors/writing-lessons.md describes it.
#pragma once

#include "course/lesson.hpp"

namespace warpbook::course {

// The lesson in ROOT/lessons/ID. Throws Problem.
Lesson readLesson(const Path& root, const std::string& id);

}  // namespace warpbook::course
