#include "lexer/expressions.hpp"

#include <algorithm>

namespace warpbook::lexer {

std::string spellingOf(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) {
    text += token.text;
  }
  return text;
}

bool startsWith(Tokens tokens, std::string_view spelling) {
  for (const Token& token : tokens) {
    if (!spelling.starts_with(token.text)) break;
    spelling.remove_prefix(token.text.size());
  }
  return spelling.empty();
}

std::size_t findPunctuation(Tokens tokens, std::string_view characters) {
  const auto found = std::ranges::find_if(tokens, [&](const Token& token) {
    return token.kind == Kind::Punctuation && characters.find(token.text) != characters.npos;
  });
  return found - tokens.begin();
}

Tokens leadingExpression(Tokens tokens) {
  int depth = 0;
  const auto endsIt = [&](std::string_view text) {
    if (text == "(" || text == "[") ++depth;
    if (text == ")" || text == "]") --depth;
    return depth < 0 || (depth == 0 && (text == "," || text == ";" || text == "\n"));
  };
  return {tokens.begin(), std::ranges::find_if(tokens, endsIt, &Token::text)};
}

std::vector<Tokens> argumentsIn(Tokens tokens) {
  std::vector<Tokens> arguments;
  while (true) {
    const std::size_t length = arguments.emplace_back(leadingExpression(tokens)).size();
    if (length == tokens.size() || tokens[length].text != ",") return arguments;
    tokens = tokens.subspan(length + 1);
  }
}

}  // namespace warpbook::lexer
