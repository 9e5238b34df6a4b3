#include "text/unicode.hpp"

#include <utf8proc.h>

namespace warpbook {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::size_t kMostUtf8Bytes = 4;  // of one character
constexpr std::u32string_view kClosing = U"，。、；：？！）》」』】”’…%,.;:?!)]} ";
constexpr std::u32string_view kOpening = U"（《「『【“‘([{";

struct Decoded {
  char32_t character;
  std::size_t size;
};

Decoded decodeFirst(std::string_view text) {
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
  if (size <= 0) return {kReplacement, 1};
  return {static_cast<char32_t>(character), static_cast<std::size_t>(size)};
}

}  // namespace

char32_t firstCharacter(std::string_view text) { return decodeFirst(text).character; }

std::size_t firstCharacterSize(std::string_view text) { return decodeFirst(text).size; }

std::size_t startOfCharacterAt(std::string_view text, std::size_t byte) {
  for (std::size_t back = 1; back < kMostUtf8Bytes && back <= byte; ++back) {
    if (firstCharacterSize(text.substr(byte - back)) > back) return byte - back;
  }
  return byte;
}

std::vector<char32_t> characters(std::string_view text) {
  std::vector<char32_t> all;
  for (; !text.empty(); text.remove_prefix(firstCharacterSize(text))) {
    all.push_back(firstCharacter(text));
  }
  return all;
}

bool isWide(char32_t character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)) == 2;
}

std::size_t terminalColumnsOf(std::string_view text) {
  std::size_t columns = 0;
  for (const char32_t character : characters(text)) {
    columns += character < ' ' ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
  }
  return columns;
}

// Width cannot tell: Korean is wide too, but has spaces. utf8proc does not know scripts.
bool isWrittenWithoutSpaces(char32_t character) {
  return (character >= 0x2E80 && character <= 0x9FFF) ||
         (character >= 0xFF01 && character <= 0xFF60);
}

bool canBreakBetween(char32_t before, char32_t after) {
  if (before == '\n') return true;
  if (before == ' ') return after != ' ';
  if (kClosing.find(after) != std::u32string_view::npos) return false;
  if (kOpening.find(before) != std::u32string_view::npos) return false;
  return isWrittenWithoutSpaces(before) || isWrittenWithoutSpaces(after);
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
