// Reading an exercise's folder, and what is said of a mistake in it.
#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using course::Course;
using ::testing::HasSubstr;

constexpr const char* kManifest = R"(title.en = "Demo"
order = 1
kind = "make-it-efficient"
starter_fails = "inefficient"
wrong = [{ file = "wrong.cu", fails = "race" }]
goal = [{ count = "branches", at_most = 3, case = 2 }]
)";
constexpr const char* kText = "## Task\n\nDo.\n\n## Hint\n\nThink.\n\n## Solution\n\nSo.\n";

class ExerciseFiles : public ::testing::Test {
 protected:
  ExerciseFiles() { addLesson("demo", 1); }

  void addLesson(const std::string& id, int order) const {
    const Path folder = "lessons/" + id;
    scratch.write(folder / "lesson.toml", "title.en = 'Demo'\norder = " + std::to_string(order) +
                                              "\nhost = 'host.cu'\nsources = ['host.cu']\n"
                                              "step = [{ id = 'one', source = 'host.cu' }]\n");
    scratch.write(folder / "host.cu", "\n");
    scratch.write(folder / "en.md", "## One\n");
  }

  void addExercise(const std::string& id, const std::string& manifest = kManifest,
                   const std::string& text = kText, const std::string& lesson = "demo") const {
    const Path folder = "lessons/" + lesson + "/exercises/" + id;
    scratch.write(folder / "exercise.toml", manifest);
    scratch.write(folder / "en.md", text);
    for (const char* name : {"judge.cpp", "starter.cu", "solution.cu", "wrong.cu"}) {
      scratch.write(folder / name, "\n");
    }
  }

  [[nodiscard]] std::string problemWith(const std::string& id) const {
    const Course course = Course::read(scratch.path());
    EXPECT_EQ(course.findExercise("good").lesson, "demo");
    return problemOf([&] { static_cast<void>(course.findExercise(id)); });
  }

  Scratch scratch;
};

TEST_F(ExerciseFiles, AreReadInOrderWithWindowsLineEndsAndOneLanguage) {
  const std::string mark = "\xEF\xBB\xBF";
  addExercise("first", mark + replaced(kManifest, "\n", "\r\n"),
              mark + replaced(kText, "\n", "\r\n"));
  addExercise("a-second", replaced(kManifest, "order = 1", "order = 2"));
  const Course course = Course::read(scratch.path());
  ASSERT_EQ(course.lessons.at(0).exercises.size(), 2U);
  const course::Exercise& exercise = course.lessons[0].exercises[0];
  EXPECT_EQ(exercise.id, "first");
  EXPECT_EQ(exercise.title("zh"), "Demo");
  EXPECT_EQ(exercise.wrongAnswers.at(0).reason, "race");
  EXPECT_EQ(exercise.goals.at(0).atMost, 3U);
  EXPECT_EQ(exercise.goals[0].inCase, 2U);
  const course::ExerciseText text = readExerciseText(exercise, "zh");
  ASSERT_EQ(text.hints.size(), 1U);
  EXPECT_EQ(std::get<course::Paragraph>(text.hints[0].at(0)).text.at(0).text, "Think.");
  EXPECT_EQ(std::get<course::Paragraph>(text.explanation.at(0)).text.at(0).text, "So.");
}

TEST_F(ExerciseFiles, AMistakeNamesItsFileAndLineAndTakesDownNothingElse) {
  addExercise("good");
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"order = 1", "order = ", "exercise.toml:2"},
      {"make-it-efficient", "quiz", "exercise.toml:3"},
      {"starter_fails", "starter_fail", "exercise.toml:4"},
      {"wrong.cu", "other.cu", "exercise.toml:5: the exercise's folder has no file other.cu"},
      {"wrong.cu", "../good/wrong.cu", "exercise.toml:5"},
      {"\"branches\"", "\"seconds\"", "exercise.toml:6"},
      {"at_most = 3", "at_most = -3", "exercise.toml:6: this number must be at least 0"},
      {"case = 2", "case = 0", "exercise.toml:6: this number must be at least 1"},
      {"goal =", "# goal =", "exercise.toml:3"},
      {"Think.", "> Why?", "en.md:7"},
  };
  for (const auto& [old, replacement, words] : mistakes) {
    addExercise("bad", replaced(kManifest, old, replacement), replaced(kText, old, replacement));
    EXPECT_THAT(problemWith("bad"), HasSubstr(words));
  }
}

TEST_F(ExerciseFiles, AnIdIsGoodAsAFileNameAndUniqueInTheCourse) {
  addExercise("good");
  addExercise("My Work");
  EXPECT_THAT(problemWith("My Work"), HasSubstr("lower-case letters, digits and hyphens"));
  EXPECT_THAT(problemWith("demo"), HasSubstr("Name one of its exercises: good."));

  addLesson("another", 2);
  addExercise("good", kManifest, kText, "another");
  const Course course = Course::read(scratch.path());
  EXPECT_EQ(course.findExercise("good").lesson, "demo");
  ASSERT_EQ(course.brokenParts.size(), 2U);
  EXPECT_THAT(english()(course.brokenParts[1].problem), HasSubstr("has the same id as"));
}

}  // namespace
}  // namespace warpbook::testing
