// The characters of UTF-8 text, their widths, and where English and Chinese may be wrapped.
// A byte that is not UTF-8 counts as one character, U+FFFD.
#pragma once

#include <string_view>
#include <vector>

namespace warpbook {

std::vector<char32_t> characters(std::string_view text);

// The first character of a text that is not empty, and the bytes that it takes.
char32_t firstCharacter(std::string_view text);
std::size_t firstCharacterSize(std::string_view text);

// Where the character begins that this byte is a part of. `byte` may also be the text's size.
std::size_t startOfCharacterAt(std::string_view text, std::size_t byte);

// Whether it takes two columns.
bool isWide(char32_t character);

// A control character counts as one column, for the mark that is printed in its place.
std::size_t terminalColumnsOf(std::string_view text);

// Chinese and Japanese characters, and their punctuation.
bool isWrittenWithoutSpaces(char32_t character);

// Whether a line may end between the two: after a space, or beside a Chinese character unless that
// would begin a line with closing punctuation or end one with opening punctuation.
bool canBreakBetween(char32_t before, char32_t after);

// The text cut at every place where a line may end. Spaces stay with the piece before them.
std::vector<std::string_view> unbreakablePieces(std::string_view text);

}  // namespace warpbook
