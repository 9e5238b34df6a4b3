#include <memory>

#include "text/source_text.hpp"
#include "text/unicode.hpp"
#include "ui/draw/fonts.hpp"
#include "ui/window.hpp"

namespace warpbook::ui {

std::vector<MissingGlyph> findMissingGlyphs(const Layout& layout, const std::vector<Path>& files) {
  const std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context(
      ImGui::CreateContext(), ImGui::DestroyContext);
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  const Fonts fonts = loadFonts(layout.fonts());
  const auto isInEveryFont = [&](char32_t character) {
    for (ImFont* font : {fonts.text, fonts.strong, fonts.emphasis, fonts.code}) {
      if (character > 0xFFFF || !font->IsGlyphInFont(static_cast<ImWchar>(character))) return false;
    }
    return true;
  };
  std::vector<MissingGlyph> missing;
  for (const Path& file : files) {
    const std::string text = readSource(file);
    int line = 1;
    for (std::string_view rest = text; !rest.empty();
         rest.remove_prefix(firstCharacterSize(rest))) {
      const std::string_view bytes = rest.substr(0, firstCharacterSize(rest));
      if (bytes == "\n") ++line;
      if (bytes.size() == 1 || isInEveryFont(characters(bytes).front())) continue;
      missing.push_back({file, line, std::string(bytes)});
      break;
    }
  }
  return missing;
}

}  // namespace warpbook::ui
