#include "ui/draw/syntax.hpp"

#include <algorithm>

#include "editing/tokens.hpp"
#include "text/unicode.hpp"

namespace warpbook::ui {
namespace {

// The Chinese font's characters are much narrower than two columns at the same height.
constexpr float kWideEnlargement = 1.22F;

ImU32 tokenColour(editing::TokenKind kind) {
  switch (kind) {
    case editing::TokenKind::Keyword:
      return colours().keyword;
    case editing::TokenKind::Cuda:
      return colours().cuda;
    case editing::TokenKind::Literal:
      return colours().literal;
    case editing::TokenKind::Comment:
      return colours().muted;
    case editing::TokenKind::Stray:
      return colours().bad;
    case editing::TokenKind::Plain:
      break;
  }
  return colours().text;
}

bool takesOneColumn(unsigned char byte) { return byte >= ' ' && byte < 0x7F; }

}  // namespace

float columnWidth(float size) {
  const Type type = code(size);
  return type.font()->GetFontBaked(type.height())->GetCharAdvance('m');
}

void drawCodeLine(ImVec2 place, std::string_view line, float size, bool inComment) {
  const float width = columnWidth(size);
  const float edge = ImGui::GetWindowDrawList()->GetClipRectMax().x;
  int column = 0;
  for (const editing::Token& token : editing::tokensOf(line, inComment)) {
    const Type type = code(size, tokenColour(token.kind));
    for (std::string_view rest = token.text; !rest.empty();) {
      const ImVec2 pen(place.x + width * static_cast<float>(column), place.y);
      if (pen.x > edge) return;
      std::string_view run(rest.begin(), std::ranges::find_if_not(rest, takesOneColumn));
      if (!run.empty()) {
        type.draw(pen, run);
        column += static_cast<int>(run.size());
      } else {
        run = rest.substr(0, firstCharacterSize(rest));
        const int columns = editing::columnAfter(run, column) - column;
        const Type glyph = code(columns == 2 ? size * kWideEnlargement : size, type.colour);
        const ImVec2 spare(width * static_cast<float>(columns) - glyph.widthOf(run),
                           type.height() - glyph.height());
        if (run != "\t") glyph.draw(pen + spare * ImVec2(0.5F, 0.6F), run);
        column += columns;
      }
      rest.remove_prefix(run.size());
    }
  }
}

}  // namespace warpbook::ui
