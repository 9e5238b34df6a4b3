// Reads the parts of an exercise's manifest. Each throws Problem, with the file and line.
#pragma once

#include "course/exercise.hpp"
#include "text/toml_file.hpp"

namespace warpbook::course {

// The file that this string names, which must be within the exercise's folder.
Path existingExerciseFile(const toml::node& blamed, const Exercise& exercise,
                          const std::string& name);

// A number of at least 0, with or without a point.
double amountOr(const toml::table& table, std::string_view key, double fallback);

ProgramTask readProgramTask(const toml::table& table, const Exercise& exercise);

}  // namespace warpbook::course
