// The pieces of CUDA C++, PTX or SASS that get a colour each, and the brackets among them.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "editing/text_buffer.hpp"

namespace warpbook::editing {

// Stray is what is not ASCII outside comments and strings, such as a Chinese keyboard's semicolon.
enum class TokenKind { Plain, Keyword, Cuda, Literal, Comment, Stray };

struct Token {
  std::string_view text;
  TokenKind kind = TokenKind::Plain;
};

// Together they make up the line. `inComment` says whether it begins within a block comment, and
// afterwards whether it ends in one.
std::vector<Token> tokensOf(std::string_view line, bool& inComment);

// For each line, whether it begins within a block comment.
std::vector<bool> commentedStarts(const std::vector<std::string>& lines);

// The bracket after this place, or else before it, and its partner. Those in comments and strings
// do not count.
std::optional<std::pair<Position, Position>> bracketsAt(const std::vector<std::string>& lines,
                                                        Position place);

// Whether what is typed here would be outside comments and strings.
bool isInCode(const std::vector<std::string>& lines, Position place);

bool isPartOfName(char byte);

// How many more of this opening bracket there are than of its closing one.
int openBracketCount(const std::vector<std::string>& lines, char opening);

// The innermost { that is still open at this place.
std::optional<Position> openBraceAt(const std::vector<std::string>& lines, Position place);

}  // namespace warpbook::editing
