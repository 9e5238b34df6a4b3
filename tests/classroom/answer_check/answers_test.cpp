// Every exercise's own answers: the solution passes, and each of the others fails as it says.
#include <gmock/gmock.h>

#include "classroom/pack_check/answers.hpp"
#include "support/reviewing.hpp"

namespace warpbook::testing {
namespace {

std::vector<std::string> exerciseIds() {
  std::vector<std::string> ids;
  for (const course::Lesson& lesson : builtInCourse().lessons) {
    for (const course::Exercise& exercise : lesson.exercises) {
      ids.push_back(exercise.id);
    }
  }
  return ids;
}

// Those of practice and of grading, unless WARPBOOK_SEEDS asks for more.
int seedsToTry() {
  const std::string asked = environmentVariable("WARPBOOK_SEEDS");
  return asked.empty() ? 2 : std::stoi(asked);
}

class Answers : public ::testing::TestWithParam<std::string> {};

TEST_P(Answers, TheSolutionPassesAndTheOthersFailForTheirReasons) {
  Reviewer reviewer;
  EXPECT_EQ(wordsOf(pack_check::checkAnswers(builtInCourse().findExercise(GetParam()),
                                             reviewer.on(*findDevice("sim")), seedsToTry())),
            "");
}

INSTANTIATE_TEST_SUITE_P(Exercise, Answers, ::testing::ValuesIn(exerciseIds()),
                         [](const auto& test) { return replaced(test.param, "-", "_"); });

TEST(Exercises, NoneIsBroken) {
  for (const course::Course::Broken& broken : builtInCourse().brokenParts) {
    ADD_FAILURE() << english()(broken.problem);
  }
}

}  // namespace
}  // namespace warpbook::testing
