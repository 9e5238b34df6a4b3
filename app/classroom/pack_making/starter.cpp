#include <algorithm>
#include <span>

#include "classroom/pack_making/pack_making.hpp"
#include "lexer/lexer.hpp"

namespace warpbook::pack_making {
namespace {

using Tokens = std::span<const lexer::Token>;

bool has(Tokens tokens, std::string_view text) {
  return std::ranges::count(tokens, text, &lexer::Token::text) > 0;
}

// The place of the brace that closes the one at `open`, or else the last place.
std::size_t closingBrace(Tokens tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t place = open; place < tokens.size(); ++place) {
    depth += tokens[place].text == "{" ? 1 : tokens[place].text == "}" ? -1 : 0;
    if (depth == 0) return place;
  }
  return tokens.size() - 1;
}

// So that the comments above a declaration go with it. A directive's line end is not in the text.
const char* endOfCodeBefore(std::size_t place, Tokens tokens, const std::string& program) {
  if (place == 0) return program.data();
  const bool isDirective = tokens[place - 1].kind == lexer::Kind::LineEnd;
  const std::string_view last = tokens[place - (isDirective ? 2 : 1)].text;
  return &last.back() + 1;
}

}  // namespace

std::string starterOf(const std::string& program) {
  const std::vector<lexer::Token> tokens = lexer::tokensOf(program);
  std::string starter;
  const char* copied = program.data();
  std::size_t start = 0;  // of the declaration
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const std::string_view text = tokens[place].text;
    if (text != "{") {
      if (text == ";" || text == "}" || tokens[place].kind == lexer::Kind::LineEnd)
        start = place + 1;
      continue;
    }
    const Tokens head = Tokens(tokens).subspan(start, place - start);
    const bool isFunction = has(head, "(") && tokens[place - 1].text != "=";
    if (isFunction || !(has(head, "namespace") || has(head, "extern"))) {
      const std::size_t end = closingBrace(tokens, place);
      const bool isKernel = isFunction && has(head, "__global__");
      if (tokens[end].text == "}" &&
          (isKernel || (isFunction && has(head, "__device__") && !has(head, "__host__")))) {
        starter.append(copied, isKernel ? &text.front() : endOfCodeBefore(start, tokens, program));
        if (isKernel) starter += "{\n  // Write this kernel.\n}";
        copied = tokens[end].text.data() + 1;
      }
      place = end;
    }
    start = place + 1;
  }
  return starter + copied;
}

}  // namespace warpbook::pack_making
