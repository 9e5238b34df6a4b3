// What `warpbook pack new` writes, in a scratch folder.
#pragma once

#include <stdexcept>

#include "support/support.hpp"

namespace warpbook::testing {

class OwnPack {
 public:
  static constexpr const char* kLesson = "my-pack-average";
  static constexpr const char* kExercise = "my-pack-slope";
  static inline const Path kLessonFolder = Path("lessons") / kLesson;
  static inline const Path kExerciseFolder = kLessonFolder / "exercises" / kExercise;

  OwnPack() {
    const Outcome outcome = warpbook(product(), {"pack", "new", root()});
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
  }

  [[nodiscard]] Path root() const { return scratch_.path() / "My Pack"; }
  [[nodiscard]] std::string read(const Path& file) const { return readText(root() / file); }
  void write(const Path& file, const std::string& text) const {
    scratch_.write(root() / file, text);
  }

  void change(const Path& file, const std::string& old, const std::string& replacement) const {
    if (read(file).find(old) == std::string::npos) throw std::runtime_error("no " + old);
    write(file, replaced(read(file), old, replacement));
  }

 private:
  Scratch scratch_;
};

}  // namespace warpbook::testing
