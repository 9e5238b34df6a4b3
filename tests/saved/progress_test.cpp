#include "saved/progress.hpp"

#include <gmock/gmock.h>

#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace course;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Progress, AFileOfFormatOneOpensWholeAndNamesStepsThatExist) {
  const Scratch data;
  data.write(
      "progress.json",
      "\xEF\xBB\xBF" + readText(WARPBOOK_SOURCE "/tests/course/saved/progress-format-1.json"));
  const saved::LessonProgress basics{"blocks-of-threads",
                                     {"loop-without-loop", "there-back"},
                                     {{"n", "1000"}, {"variant", "goto"}},
                                     {{"blocks-of-threads/1", 2}}};
  EXPECT_EQ(saved::ProgressFile(data.path()).load(),
            (saved::Progress{"runtime-basics", "zh", true, 120, {{"runtime-basics", basics}}}));
  const Lesson lesson = builtInCourse().find("runtime-basics");
  for (const char* id : {"loop-without-loop", "there-back", "blocks-of-threads"}) {
    EXPECT_EQ(std::ranges::count(lesson.steps, id, &Step::id), 1) << id;
  }
}

TEST(Progress, ExercisesAreReadAndAPassIsNotUndoneByAnotherWindow) {
  const Scratch data;
  data.write("progress.json",
             readText(WARPBOOK_SOURCE "/tests/course/saved/progress-with-exercises.json"));
  saved::ProgressFile first(data.path());
  saved::ProgressFile second(data.path());
  saved::Progress one = first.load();
  saved::Progress two = second.load();
  EXPECT_EQ(one.lessons.at("runtime-basics"),
            (saved::LessonProgress{.step = "there-back",
                                   .ended = "12",
                                   .exercise = "scale-one-line",
                                   .exercises = {{"scale-one-line", {true, 2, true, "34"}}}}));
  one.lessons["a"].exercises["x"].passed = true;
  first.save(one);
  two.lessons["a"].exercises["x"].hints = 1;
  second.save(two);
  EXPECT_EQ(first.load().lessons.at("a").exercises.at("x"), (saved::ExerciseProgress{true, 1}));
}

TEST(Progress, TwoWindowsLoseNothingOfEachOther) {
  const Scratch data;
  saved::ProgressFile first(data.path());
  saved::ProgressFile second(data.path());
  saved::Progress one = first.load();
  saved::Progress two = second.load();
  one.dark = true;
  one.lessons["a"] = {"s2", {"s1"}, {{"n", "1"}}};
  first.save(one);
  two.lessons["a"].finished = {"s3"};
  two.lessons["b"].answers["s/1"] = 0;
  second.save(two);
  one.lessons["a"].settings = {{"block", "2"}};
  first.save(one);

  const saved::Progress both = saved::ProgressFile(data.path()).load();
  EXPECT_TRUE(both.dark);
  EXPECT_EQ(both.lessons.at("a"), (saved::LessonProgress{"s2", {"s1", "s3"}, {{"block", "2"}}}));
  EXPECT_EQ(both.lessons.at("b").answers.at("s/1"), 0);
}

TEST(Progress, KeysThatThisVersionDoesNotKnowAreKept) {
  const Scratch data;
  const Path file = data.write("progress.json", R"({"format": 1, "later": [1]})");
  saved::ProgressFile saved(data.path());
  saved::Progress progress = saved.load();
  progress.lesson = "a";
  saved.save(progress);
  EXPECT_THAT(readText(file), ::testing::AllOf(HasSubstr("later"), HasSubstr("\"a\"")));
}

TEST(Progress, ADamagedOrNewerFileIsKeptAsideAndNeverOverwritten) {
  const Scratch data;
  const std::vector<std::pair<std::string, std::string>> files = {
      {R"({"format": 2, "lesson": "x"})", "newer Warpbook"},
      {R"({"format": 1, "les)", "could not be understood"},
      {"", "could not be understood"},
      {"[]", "could not be understood"},
      {std::string(100'000, '['), "could not be understood"},
      {R"({"format": 1, "lessons": {"a": {"step": 3}}})", "could not be understood"}};
  std::set<std::string> kept;
  for (const auto& [content, message] : files) {
    data.write("progress.json", content);
    saved::ProgressFile saved(data.path());
    EXPECT_EQ(saved.load(), saved::Progress{});
    saved.save({.lesson = "a"});
    const report::Phrase notice = saved.takeNotice().value();
    EXPECT_THAT(english()(notice), HasSubstr(message));
    EXPECT_EQ(readText(notice.arguments.at(0)), content);
    kept.insert(notice.arguments.at(0));
  }
  EXPECT_EQ(kept.size(), files.size());
}

TEST(Progress, AFileThatTurnsNewerUnderAnOpenWindowIsKeptToo) {
  const Scratch data;
  saved::ProgressFile saved(data.path());
  saved::Progress progress = saved.load();
  progress.lessons["a"].finished = {"s1"};
  saved.save(progress);
  data.write("progress.json", R"({"format": 2})");
  progress.lessons["a"].finished.insert("s2");
  saved.save(progress);
  EXPECT_EQ(readText(saved.takeNotice().value().arguments.at(0)), R"({"format": 2})");
  EXPECT_THAT(saved::ProgressFile(data.path()).load().lessons.at("a").finished,
              ElementsAre("s1", "s2"));
}

TEST(Progress, ALinkStaysEvenWhenItsFileIsDamaged) {
  const Scratch data;
  const Path target = data.write("synced/progress.json", "{");
  create_symlink(target, data.path() / "progress.json");
  saved::ProgressFile saved(data.path());
  EXPECT_EQ(saved.peek(), saved::Progress{});
  saved.save({.encoding = "Big5"});
  EXPECT_EQ(readText(saved.takeNotice().value().arguments.at(0)), "{");
  EXPECT_EQ(saved::ProgressFile(target.parent_path()).peek().encoding, "Big5");
}

TEST(Progress, AFolderThatCannotBeWrittenIsReported) {
  const Scratch data;
  saved::ProgressFile saved(data.write("file", "") / "warpbook");
  EXPECT_EQ(saved.load(), saved::Progress{});
  EXPECT_THAT(problemOf([&] { saved.save({.lesson = "a"}); }), HasSubstr("cannot be written"));
}

}  // namespace
}  // namespace warpbook::testing
