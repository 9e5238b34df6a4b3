// As much about UTF-8 text as it takes to wrap English and Chinese.
#pragma once

#include <string_view>
#include <vector>

namespace warpbook {

// The characters of the text. A byte that is not UTF-8 counts as one, U+FFFD.
std::vector<char32_t> characters(std::string_view text);

// The bytes that the text's first character takes.
std::size_t firstCharacterSize(std::string_view text);

// Chinese characters and their punctuation, which take two columns and no spaces.
bool isWide(char32_t character);

// Whether a line may end between the two: after a space, or beside a Chinese character unless that
// would begin a line with closing punctuation or end one with opening punctuation.
bool canBreakBetween(char32_t before, char32_t after);

// The text cut at every place where a line may end. Spaces stay with the piece before them.
std::vector<std::string_view> unbreakablePieces(std::string_view text);

}  // namespace warpbook
