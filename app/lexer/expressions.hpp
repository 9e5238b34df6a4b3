// Finds calls and their arguments among tokens, by matching brackets alone.
#pragma once

#include <span>
#include <string>

#include "lexer/lexer.hpp"

namespace warpbook::lexer {

using Tokens = std::span<const Token>;

// Their texts, with no spaces between.
std::string spellingOf(Tokens tokens);

// Whether the first tokens are spelled just so, as `.`, `data`, `(` and `)` spell ".data()".
bool startsWith(Tokens tokens, std::string_view spelling);

// The index of the first token that is one of these characters, or else the number of tokens.
std::size_t findPunctuation(Tokens tokens, std::string_view characters);

// As far as a comma, a semicolon, a directive's end, or a bracket that it did not open.
Tokens leadingExpression(Tokens tokens);

// From what follows a call's opening bracket. There is always one, which may be empty.
std::vector<Tokens> argumentsIn(Tokens tokens);

}  // namespace warpbook::lexer
