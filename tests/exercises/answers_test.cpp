// Every exercise's own answers: the solution passes, and each of the others fails as it says.
#include <gmock/gmock.h>

#include "exercises/judging.hpp"

namespace warpbook::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::vector<std::string> exerciseIds() {
  std::vector<std::string> ids;
  for (const course::Lesson& lesson : builtInCourse().lessons) {
    for (const course::Exercise& exercise : lesson.exercises) {
      ids.push_back(exercise.id);
    }
  }
  return ids;
}

class Answers : public ::testing::TestWithParam<std::string> {};

TEST_P(Answers, TheSolutionPassesAndTheOthersFailForTheirReasons) {
  const course::Exercise& exercise = builtInCourse().findExercise(GetParam());
  Judging judge;
  const judge::Judgement solved = judge(exercise, readText(exercise.solution));
  ASSERT_TRUE(solved.report.passed()) << wordsOf(solved);
  EXPECT_EQ(solved.reason, "");
  EXPECT_THAT(solved.report.findings, IsEmpty()) << wordsOf(solved);
  EXPECT_EQ(solved.report.compilerWarnings, "");
  ASSERT_GE(solved.cases.size(), 3U);
  EXPECT_LE(threadsOf(solved.cases.front().launches.at(0)), 128) << "for the X-ray";

  std::vector<course::FailingAnswer> failing = exercise.wrongAnswers;
  EXPECT_THAT(failing, Not(IsEmpty()));
  failing.push_back(exercise.starter);
  for (const course::FailingAnswer& answer : failing) {
    const judge::Judgement judgement = judge(exercise, readText(answer.file));
    const std::string words = wordsOf(judgement);
    SCOPED_TRACE(answer.file.filename().string() + ": " + words);
    EXPECT_FALSE(judgement.report.passed());
    EXPECT_EQ(judgement.reason, answer.reason);
    EXPECT_THAT(words, Not(HasSubstr("[judge."))) << "a string is missing";
    EXPECT_THAT(words, Not(HasSubstr("cuMemAlloc"))) << "an array has lost its name";
  }
}

INSTANTIATE_TEST_SUITE_P(Exercise, Answers, ::testing::ValuesIn(exerciseIds()),
                         [](const auto& test) { return replaced(test.param, "-", "_"); });

TEST(Exercises, NoneIsBrokenAndEveryLessonHasThree) {
  for (const course::Course::Broken& broken : builtInCourse().brokenParts) {
    ADD_FAILURE() << english()(broken.problem);
  }
  for (const course::Lesson& lesson : builtInCourse().lessons) {
    EXPECT_GE(lesson.exercises.size(), 3U) << lesson.id;
  }
}

TEST(Exercises, EveryAnswerIsTestedAndFitsTheEditor) {
  constexpr std::size_t kColumns = 70;
  for (const std::string& id : exerciseIds()) {
    const course::Exercise& exercise = builtInCourse().findExercise(id);
    std::size_t answers = 0;
    for (const auto& file : std::filesystem::directory_iterator(exercise.folder)) {
      if (file.path().extension() != ".cu") continue;
      ++answers;
      for (const std::string& line : split(readText(file.path()), '\n')) {
        EXPECT_LE(line.size(), kColumns) << file.path() << ": " << line;
      }
    }
    EXPECT_EQ(answers, exercise.wrongAnswers.size() + 2) << id;
  }
}

}  // namespace
}  // namespace warpbook::testing
