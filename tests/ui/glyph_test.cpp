#include <gtest/gtest.h>

#include "support/support.hpp"
#include "ui/window.hpp"

namespace warpbook::testing {
namespace {

TEST(Glyphs, EveryCharacterOfTheCourseAndTheInterfaceIsInEveryFont) {
  const Scratch scratch;
  std::vector<Path> files;
  for (const char* folder :
       {"app/classroom/answer_check", "app/course", "app/ladder", "app/session", "app/ui",
        "app/wording", "assets", "kernels", "lessons"}) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(Path(WARPBOOK_SOURCE) / folder)) {
      if (file.is_regular_file()) files.push_back(file.path());
    }
  }
  // Korean is not among the fonts.
  files.push_back(scratch.write("korean.md", "\uAC00"));
  const std::vector<ui::MissingGlyph> missing = ui::findMissingGlyphs(product(), files);
  ASSERT_FALSE(missing.empty());
  EXPECT_EQ(missing.front().file, files.back()) << missing.front().character;
}

}  // namespace
}  // namespace warpbook::testing
