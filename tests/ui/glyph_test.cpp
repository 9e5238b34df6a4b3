#include <gtest/gtest.h>

#include <set>

#include "base/unicode.hpp"
#include "support/support.hpp"
#include "ui/draw/fonts.hpp"

namespace warpbook::testing {
namespace {

TEST(Glyphs, EveryCharacterOfTheCourseAndTheInterfaceIsInEveryFont) {
  ImGui::CreateContext();
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  const ui::Fonts fonts = ui::loadFonts(product().fonts());
  std::set<char32_t> seen = {U'\n', U'\t'};
  for (const char* folder : {"app/ui", "app/course", "app/judge", "assets", "kernels", "lessons"}) {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(Path(WARPBOOK_SOURCE) / folder)) {
      if (!file.is_regular_file()) continue;
      for (const char32_t character : characters(readText(file.path()))) {
        if (!seen.insert(character).second) continue;
        for (ImFont* font : {fonts.text, fonts.strong, fonts.emphasis, fonts.code}) {
          EXPECT_TRUE(character <= 0xFFFF && font->IsGlyphInFont(static_cast<ImWchar>(character)))
              << file.path() << " has U+" << std::hex << static_cast<unsigned>(character);
        }
      }
    }
  }
  EXPECT_GT(seen.size(), 500U);
  EXPECT_FALSE(fonts.text->IsGlyphInFont(0xAC00)) << "Korean is not among the fonts";
  ImGui::DestroyContext();
}

}  // namespace
}  // namespace warpbook::testing
