// Every exercise's own answers: the solution passes, and each of the others fails as it says.
#include <gmock/gmock.h>

#include "classroom/pack_check/answers.hpp"
#include "classroom/program_check/cases.hpp"
#include "classroom/program_check/outputs.hpp"
#include "support/on_both_devices.hpp"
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

std::vector<std::string> programExerciseIds() {
  std::vector<std::string> ids = exerciseIds();
  std::erase_if(ids,
                [](const std::string& id) { return !builtInCourse().findExercise(id).program; });
  return ids;
}

class ProgramSolutions : public Answers {};

TEST_P(ProgramSolutions, PrintWhatTheCpuDoesInTheSandboxOnARealCard) {
  const std::optional<report::Device> gpu = findDevice("gpu");
  if (!gpu) GTEST_SKIP() << "there is no GPU";
  const course::Exercise& exercise = builtInCourse().findExercise(GetParam());
  const program_check::Setup setup{product(), *findDevice("sim"), gpu, nullptr, true};
  const program_check::Answer answer = {{exercise.answerName(), readText(exercise.solution)}};
  const auto cases = prepareCases(exercise, answer_check::kPracticeSeed, setup);
  for (std::size_t number = 0; number < cases.size(); ++number) {
    const report::Report report =
        runCase(exercise, jobFor(exercise, answer, number, cases[number]), *gpu, setup);
    ASSERT_FALSE(report.error) << summaryOf(report);
    EXPECT_EQ(program_check::compareOutputs(report.output, cases[number].expected,
                                            exercise.program->cases[number].tolerance, {})
                  .wrong,
              0U)
        << number;
  }
}

INSTANTIATE_TEST_SUITE_P(Gpu, ProgramSolutions, ::testing::ValuesIn(programExerciseIds()),
                         [](const auto& test) { return replaced(test.param, "-", "_"); });

TEST(Exercises, NoneIsBroken) {
  for (const course::Course::Broken& broken : builtInCourse().brokenParts) {
    ADD_FAILURE() << english()(broken.problem);
  }
}

}  // namespace
}  // namespace warpbook::testing
