// All the lessons under one root, in their order.
#pragma once

#include <string_view>
#include <vector>

#include "course/lesson.hpp"

namespace warpbook::course {

struct Course {
  struct Broken {
    std::string id;
    report::Phrase problem;
  };

  std::vector<Lesson> lessons;
  std::vector<Broken> broken;       // a mistake in one lesson takes down no other
  std::vector<Broken> brokenParts;  // nor does one in an exercise, or in the list of chapters

  // Every folder of ROOT/lessons that has a lesson.toml. Throws Problem if there is none.
  static Course read(const Path& root);

  // Both throw Problem.
  [[nodiscard]] const Lesson& find(std::string_view id) const;
  [[nodiscard]] const Exercise& findExercise(std::string_view id) const;
};

}  // namespace warpbook::course
