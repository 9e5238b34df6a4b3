#include "sources/variable_names.hpp"

#include <algorithm>

#include "lexer/expressions.hpp"

namespace warpbook::sources {
namespace {

// What follows & in the first argument, given what follows the name of the call.
std::string variableAddressedIn(lexer::Tokens call) {
  const lexer::Tokens first = call.first(lexer::findPunctuation(call, ",;"));
  const std::size_t ampersand = lexer::findPunctuation(first, "&");
  std::string name;
  for (const lexer::Token& token : first.subspan(std::min(ampersand + 1, first.size()))) {
    if (token.text != "(" && token.text != ")") name += token.text;
  }
  return name;
}

// "values", if the line declares one vector of Thrust's, as in `device_vector<int> values(n)`.
std::vector<std::string> vectorDeclaredBy(lexer::Tokens line) {
  constexpr std::string_view kType = "device_vector";
  if (std::ranges::count(line, kType, &lexer::Token::text) != 1) return {};
  const lexer::Tokens rest(std::ranges::find(line, kType, &lexer::Token::text), line.end());
  const std::size_t end = lexer::findPunctuation(rest, "(;={");
  if (end < 2 || end == rest.size() || rest[end - 2].text != ">" || !rest[end - 1].isWord())
    return {};
  const std::size_t semicolon = lexer::findPunctuation(rest, ";");
  for (std::size_t at = end; at < semicolon; ++at) {
    const bool declaresAnother = lexer::startsWith(rest.subspan(at), "),");
    if (declaresAnother) return {};
  }
  return {std::string(rest[end - 1].text)};
}

}  // namespace

std::vector<std::string> variablesSetBy(std::string_view line, std::string_view call) {
  const std::vector<lexer::Token> tokens = lexer::tokensOf(line);
  std::vector<std::string> variables;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at - 1].text == call && (tokens[at].text == "(" || tokens[at].text == "<"))
      variables.push_back(variableAddressedIn(lexer::Tokens(tokens).subspan(at)));
  }
  return variables.empty() && call == "cudaMalloc" ? vectorDeclaredBy(tokens) : variables;
}

}  // namespace warpbook::sources
