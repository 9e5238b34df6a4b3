// A class's folder, and `warpbook grade` run on it.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace warpbook::testing {

inline constexpr const char* kFirst = "scale-one-line";
inline constexpr const char* kSecond = "daily-change";
inline const std::string kKernel =
    "__global__ void scale(const float* in, float* out, float factor, int n)";

inline std::string solutionOf(const std::string& id) {
  return readText(builtInCourse().findExercise(id).solution);
}

class Grading : public ::testing::Test {
 protected:
  [[nodiscard]] Path folder() const { return scratch.path() / "class"; }
  [[nodiscard]] Path marks() const { return scratch.path() / "class-marks"; }

  Path handIn(const Path& student, const std::string& text,
              const std::string& file = "scale-one-line.cu") const {
    return scratch.write(folder() / student / file, text);
  }

  [[nodiscard]] Outcome grade(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"grade", folder()});
    return warpbook(product(), more);
  }

  // Of each student's first exercise.
  [[nodiscard]] std::map<std::string, std::string> reasons(
      std::vector<std::string> more = {}) const {
    more.emplace_back("--json");
    const Outcome outcome = grade(more);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::map<std::string, std::string> all;
    const auto printed = nlohmann::json::parse(outcome.out);
    for (const auto& student : printed.at("students")) {
      const auto& reason = student.at("marks").at(0).at("reason");
      all[student.at("student")] = reason.is_null() ? "" : reason.get<std::string>();
    }
    return all;
  }

  Scratch scratch;
};

}  // namespace warpbook::testing
