#include "lexer/includes.hpp"

#include "lexer/lexer.hpp"

namespace warpbook::lexer {
namespace {

enum class Use { Included, AskedAbout };

std::vector<Include> headerNamesIn(std::string_view source, Use wanted) {
  std::vector<Include> found;
  const std::size_t lastMention = source.rfind("include");
  if (lastMention == std::string_view::npos) return found;
  // Every edit asks this of every file, so the code after the last name is not read. That name is
  // at most the second token after the word, as in `__has_include(<name>)`.
  int tokensLeft = 2;
  Use use = Use::Included;
  Lexer lexer(source);
  while (const std::optional<Token> token = tokensLeft > 0 ? lexer.next() : std::nullopt) {
    const std::string_view text = token->text;
    if (token->kind != Kind::LineEnd && text.data() > source.data() + lastMention) --tokensLeft;
    if (token->kind == Kind::HeaderName && use == wanted && text.size() > 2)
      found.push_back({text.substr(1, text.size() - 2), text[0] == '"'});
    use = text == "(" ? Use::AskedAbout : Use::Included;
  }
  return found;
}

}  // namespace

std::vector<Include> includesIn(std::string_view source) {
  return headerNamesIn(source, Use::Included);
}

std::vector<Include> headersAskedAboutIn(std::string_view source) {
  return headerNamesIn(source, Use::AskedAbout);
}

}  // namespace warpbook::lexer
