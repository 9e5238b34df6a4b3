// The built-in lessons in their order, and then each pack's lessons and assignments.
#pragma once

#include <string_view>
#include <vector>

#include "course/lesson.hpp"

namespace warpbook::course {

// Words that commands take in place of a lesson's id.
inline constexpr std::string_view kPlayground = "playground";
inline constexpr std::string_view kAnswers = "answers";

// The id under which a pack that cannot be read at all is broken.
inline constexpr const char* kWholePack = "pack.toml";

struct Course {
  struct Broken {
    std::string id;
    report::Phrase problem;
    bool isOfPack = false;
  };

  std::vector<Path> packs;  // as they were asked for
  std::vector<Lesson> lessons;
  std::vector<Broken> broken;       // a mistake in one lesson takes down no other
  std::vector<Broken> brokenParts;  // nor does one in an exercise, or in the list of chapters

  // The folders of ROOT/lessons. Throws Problem if there is none. A pack that cannot be read is
  // among the broken lessons.
  static Course read(const Path& root, const std::vector<Path>& packs = {});

  // The lessons, then the parts.
  [[nodiscard]] std::vector<Broken> allBroken() const;

  // Both throw Problem. The first finds no assignment.
  [[nodiscard]] const Lesson& find(std::string_view id) const;
  [[nodiscard]] const Exercise& findExercise(std::string_view id) const;
};

}  // namespace warpbook::course
