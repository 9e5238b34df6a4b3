#include "text/unicode.hpp"

#include <bit>

namespace warpbook {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::u32string_view kClosing = U"，。、；：？！）》」』】”’…%,.;:?!)]} ";
constexpr std::u32string_view kOpening = U"（《「『【“‘([{";

char32_t firstCharacter(std::string_view text) {
  const std::size_t size = firstCharacterSize(text);
  const auto lead = static_cast<unsigned char>(text[0]);
  if (size == 1) return lead < 0x80 ? lead : kReplacement;
  char32_t character = lead & (0xFF >> (size + 1));
  for (const char byte : text.substr(1, size - 1)) {
    character = character << 6 | (static_cast<unsigned char>(byte) & 0x3F);
  }
  return character;
}

}  // namespace

std::size_t firstCharacterSize(std::string_view text) {
  const std::size_t size = std::countl_one(static_cast<unsigned char>(text[0]));
  if (size < 2 || size > 4 || size > text.size()) return 1;
  for (const char byte : text.substr(1, size - 1)) {
    if (std::countl_one(static_cast<unsigned char>(byte)) != 1) return 1;
  }
  return size;
}

std::vector<char32_t> characters(std::string_view text) {
  std::vector<char32_t> all;
  for (; !text.empty(); text.remove_prefix(firstCharacterSize(text))) {
    all.push_back(firstCharacter(text));
  }
  return all;
}

bool isWide(char32_t character) {
  return (character >= 0x2E80 && character <= 0x9FFF) ||
         (character >= 0xFF01 && character <= 0xFF60);
}

bool canBreakBetween(char32_t before, char32_t after) {
  if (before == '\n') return true;
  if (before == ' ') return after != ' ';
  if (kClosing.find(after) != std::u32string_view::npos) return false;
  if (kOpening.find(before) != std::u32string_view::npos) return false;
  return isWide(before) || isWide(after);
}

std::vector<std::string_view> unbreakablePieces(std::string_view text) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  char32_t before = 0;
  for (std::size_t index = 0; index < text.size();
       index += firstCharacterSize(text.substr(index))) {
    const char32_t character = firstCharacter(text.substr(index));
    if (index > 0 && canBreakBetween(before, character)) {
      pieces.push_back(text.substr(start, index - start));
      start = index;
    }
    before = character;
  }
  if (start < text.size()) pieces.push_back(text.substr(start));
  return pieces;
}

}  // namespace warpbook
