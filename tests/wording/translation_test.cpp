// Chinese must have everything that English has, and English everything that the code asks for.
#include <gmock/gmock.h>

#include <set>

#include "classroom/pack_check/files.hpp"
#include "support/reviewing.hpp"

namespace warpbook::testing {
namespace {

using namespace course;

TEST(Translation, TheApplicationHasTheSameKeysInBothLanguages) {
  const Path strings = product().assets() / "strings";
  for (const auto& file : std::filesystem::directory_iterator(strings / "en")) {
    EXPECT_THAT(pack_check::unmatchedKeys(file.path(), strings / "zh" / file.path().filename()),
                ::testing::IsEmpty());
  }
}

// A pack may have either language alone, so neither reading nor the review asks for both.
void expectEveryLanguage(const wording::Titles& titles, const Path& folder,
                         std::initializer_list<const char*> endings) {
  for (const std::string_view language : wording::kLanguages) {
    EXPECT_TRUE(titles.contains(language)) << folder << " has no title in " << language;
    for (const char* ending : endings) {
      const Path file = folder / std::string(language).append(ending);
      EXPECT_TRUE(exists(file)) << file;
    }
  }
}

TEST(Translation, EveryLessonAndExerciseIsInBothLanguagesAlike) {
  for (const Lesson& lesson : builtInCourse().lessons) {
    expectEveryLanguage(lesson.titles, lesson.folder, {".md", ".toml"});
    for (const Exercise& exercise : lesson.exercises) {
      expectEveryLanguage(exercise.titles, exercise.folder, {".md"});
    }
    EXPECT_EQ(wordsOf(pack_check::checkTranslation(lesson, english())), "");
  }
}

TEST(Lessons, HaveTheirStringsQuestionsExercisesAndRecordings) {
  for (const Lesson& lesson : builtInCourse().lessons) {
    EXPECT_EQ(wordsOf(pack_check::checkFiles(lesson, english())), "");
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
          endsWithAny(key, {".h", ".cpp", ".ttf", ".lock", ".json", ".sh", ".toml"}) ||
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
