// Chinese must have everything that English has, and English everything that the code asks for.
#include <gmock/gmock.h>

#include <set>

#include "course/summary.hpp"
#include "support/support.hpp"

namespace warpbook::testing {
namespace {

using namespace course;

// Each key with the placeholders that it uses.
std::set<std::string> outlineOf(const std::vector<Path>& files) {
  Strings strings;
  for (const Path& file : files) {
    strings.add(file);
  }
  std::set<std::string> outline;
  for (const auto& [key, pattern] : strings.patterns()) {
    std::string entry = key;
    for (const char* placeholder : {"{0}", "{1}", "{2}", "{3}", "{4}", "{5}"}) {
      if (pattern.find(placeholder) != std::string::npos) entry += placeholder;
    }
    outline.insert(entry);
  }
  return outline;
}

std::vector<std::string> outlineOf(const LessonText& text) {
  std::vector<std::string> outline;
  for (const StepText& step : text.steps) {
    std::string& entry = outline.emplace_back();
    for (const Block& block : step.blocks) {
      entry += " block " + std::to_string(block.index());
      if (const auto* button = std::get_if<TryButton>(&block)) {
        const Experiment& experiment = button->experiment;
        entry += describe(experiment.settings) + (experiment.passesOnGpu ? "+" : "-") +
                 (experiment.passesOnSimulator ? "+" : "-");
      } else if (const auto* question = std::get_if<Question>(&block)) {
        for (const Question::Answer& answer : question->answers) {
          entry += answer.right ? "x" : "o";
        }
      }
    }
  }
  return outline;
}

// Each part with its blocks, and the pieces of code that it quotes.
std::vector<std::string> outlineOf(const ExerciseText& text) {
  std::vector<std::vector<Block>> parts = text.hints;
  parts.insert(parts.end(), {text.task, text.explanation});
  std::vector<std::string> outline;
  for (const std::vector<Block>& blocks : parts) {
    std::string& entry = outline.emplace_back();
    std::set<std::string> code;
    for (const Block& block : blocks) {
      entry += "block " + std::to_string(block.index()) + " ";
      const auto* paragraph = std::get_if<Paragraph>(&block);
      for (const Run& run : paragraph != nullptr ? paragraph->text : RichText{}) {
        if (run.style == Style::Code) code.insert(run.text);
        EXPECT_THAT(run.text, ::testing::Not(::testing::HasSubstr("**")));
      }
    }
    entry += join({code.begin(), code.end()}, " | ");
  }
  return outline;
}

TEST(Translation, TheApplicationHasTheSameKeysInBothLanguages) {
  const Path strings = product().assets() / "strings";
  for (const auto& file : std::filesystem::directory_iterator(strings / "en")) {
    EXPECT_THAT(outlineOf({strings / "zh" / file.path().filename()}),
                ::testing::ContainerEq(outlineOf({file.path()})));
  }
}

TEST(Translation, EveryLessonHasTheSameStepsButtonsQuestionsAndKeys) {
  for (const Lesson& lesson : builtInCourse().lessons) {
    SCOPED_TRACE(lesson.id);
    ASSERT_TRUE(exists(lesson.folder / "zh.md"));
    EXPECT_TRUE(lesson.titles.contains("zh"));
    EXPECT_THAT(outlineOf({lesson.folder / "zh.toml"}),
                ::testing::ContainerEq(outlineOf({lesson.folder / "en.toml"})));
    const std::vector<std::string> steps = outlineOf(readLessonText(lesson, {}, "en"));
    EXPECT_EQ(outlineOf(readLessonText(lesson, {}, "zh")), steps);
    EXPECT_GE(std::ranges::count(join(steps, ""), 'x'), 2)
        << "a lesson asks at least two questions";
  }
}

TEST(Translation, EveryExerciseHasTheSameHintsBlocksAndCode) {
  for (const Lesson& lesson : builtInCourse().lessons) {
    for (const Exercise& exercise : lesson.exercises) {
      SCOPED_TRACE(exercise.id);
      ASSERT_TRUE(exists(exercise.folder / "zh.md"));
      EXPECT_TRUE(exercise.titles.contains("zh"));
      const ExerciseText text = readExerciseText(exercise, "en");
      EXPECT_EQ(outlineOf(readExerciseText(exercise, "zh")), outlineOf(text));
      EXPECT_GE(text.hints.size(), 2U);
    }
  }
}

TEST(Translation, NoLessonHidesAStringOfTheApplication) {
  for (const Lesson& lesson : builtInCourse().lessons) {
    const Strings own = readLessonText(lesson, {}, "en").strings;
    for (const auto& [key, pattern] : own.patterns()) {
      EXPECT_FALSE(english().has(key)) << lesson.id << ": " << key;
    }
  }
}

bool endsWithAny(const std::string& text, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](auto ending) { return text.ends_with(ending); });
}

TEST(Translation, EveryKeyInTheCodeHasAString) {
  std::set<std::string> groups;
  for (const auto& [key, pattern] : english().patterns()) {
    groups.insert(key.substr(0, key.find('.')));
  }
  int found = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(WARPBOOK_SOURCE "/app")) {
    if (!file.is_regular_file()) continue;
    const std::vector<std::string> pieces = split(readText(file.path()), '"');
    for (std::size_t index = 1; index < pieces.size(); ++index) {
      const std::string& key = pieces[index];
      const std::size_t dot = key.find('.');
      const bool shapedLikeOne =
          dot != std::string::npos && !key.ends_with('.') && !key.ends_with('_') &&
          key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.") == std::string::npos;
      const std::string line = pieces[index - 1].substr(pieces[index - 1].rfind('\n') + 1);
      // Files have such names too, and so do controls and the window's traced state.
      const bool somethingElse =
          endsWithAny(key, {".h", ".cpp", ".ttf", ".lock", ".json", ".toml"}) ||
          key == "kernel.ptx" || key == "kernel.cubin" || key == "kernel.sass" ||
          endsWithAny(line,
                      {"utton(", "AtRight(", "pressable(", "tabs(", "state(", "drawSide(xray, "});
      if (!shapedLikeOne || somethingElse || !groups.contains(key.substr(0, dot))) continue;
      EXPECT_TRUE(english().has(key)) << file.path() << ": " << key;
      ++found;
    }
  }
  EXPECT_GT(found, 150);
}

}  // namespace
}  // namespace warpbook::testing
