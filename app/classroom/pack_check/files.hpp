// The checks of a lesson and its exercises that only read them. Both throw Problem.
#pragma once

#include "classroom/pack_check/remarks.hpp"
#include "course/lesson.hpp"

namespace warpbook::pack_check {

// Its strings, questions, recording and exercises. `say` has the application's strings.
Remarks checkFiles(const course::Lesson& lesson, const wording::Strings& say);

// Whatever is in two languages has the same steps, blocks, buttons, right answers and keys in both.
Remarks checkTranslation(const course::Lesson& lesson, const wording::Strings& say);

// The keys that one file of strings has and the other lacks, or has with other placeholders.
std::vector<std::string> unmatchedKeys(const Path& one, const Path& other);

// The same for an exercise alone.
Remarks checkExerciseTranslation(const course::Exercise& exercise, const wording::Strings& say);

}  // namespace warpbook::pack_check
