#include "lexer/lexer.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace warpbook::lexer {
namespace {

constexpr std::size_t kLongestRawDelimiter = 16;

bool isDigit(char character) { return character >= '0' && character <= '9'; }

// Not std::isalnum, which follows the locale.
bool isAsciiWordCharacter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         isDigit(character) || character == '_';
}

bool isNameCharacter(char character) {
  return isAsciiWordCharacter(character) || static_cast<unsigned char>(character) >= 0x80;
}

bool isBlank(char character) {
  return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

// Each sizeOf function measures what the text begins with, and gives 0 if it is something else.
std::size_t sizeOfRun(std::string_view text, bool (*belongs)(char)) {
  return std::ranges::find_if_not(text, belongs) - text.begin();
}

std::size_t sizeOfLineEnd(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

std::size_t sizeOfSplice(std::string_view text) {
  const std::size_t lineEnd = text.starts_with('\\') ? sizeOfLineEnd(text.substr(1)) : 0;
  return lineEnd > 0 ? 1 + lineEnd : 0;
}

std::size_t sizeOfLineComment(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && text[size] != '\n' && text[size] != '\r') {
    size += text[size] == '\\' ? 1 + sizeOfLineEnd(text.substr(size + 1)) : 1;
  }
  return size;
}

std::size_t sizeThrough(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t at = text.find(closing, from);
  return at == std::string_view::npos ? text.size() : at + closing.size();
}

std::size_t sizeOfLiteral(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && text[size] != '\n' && text[size] != '\r') {
    if (text[size] == text[0]) return size + 1;
    size += text[size] == '\\' ? std::max<std::size_t>(2, sizeOfSplice(text.substr(size))) : 1;
  }
  return std::min(size, text.size());
}

// As in u8R"end(any text)end", where `prefix` is u8R.
std::size_t sizeOfRawString(std::string_view text, std::string_view prefix) {
  if (!text.substr(prefix.size()).starts_with('"')) return 0;
  if (prefix != "R" && prefix != "LR" && prefix != "uR" && prefix != "UR" && prefix != "u8R")
    return 0;
  const std::size_t start = prefix.size() + 1;
  const std::string_view head = text.substr(start, kLongestRawDelimiter + 1);
  const std::size_t open = head.find_first_of("()\\ \t\r\n");
  if (open == std::string_view::npos || head[open] != '(') return 0;
  return sizeThrough(text, ')' + std::string(head.substr(0, open)) + '"', start + open + 1);
}

std::size_t sizeOfNumber(std::string_view text) {
  std::size_t size = 1;
  for (; size < text.size(); ++size) {
    const bool separatesDigits =
        text[size] == '\'' && size + 1 < text.size() && isAsciiWordCharacter(text[size + 1]);
    if (!separatesDigits && text[size] != '.' && !isAsciiWordCharacter(text[size])) break;
  }
  return size;
}

// A backslash in it is no escape, and two slashes begin no comment.
std::size_t sizeOfHeaderName(std::string_view text) {
  if (text[0] != '"' && text[0] != '<') return 0;
  const std::size_t end = text.find_first_of(text[0] == '"' ? "\"\n" : ">\n", 1);
  return end == std::string_view::npos || text[end] == '\n' ? 0 : end + 1;
}

}  // namespace

bool Token::isOpenComment() const {
  return text.starts_with("/*") && !text.substr(2).ends_with("*/");
}

Token firstToken(std::string_view text) {
  const auto cut = [&](std::size_t size, Kind kind) { return Token{text.substr(0, size), kind}; };
  const char first = text[0];
  if (isBlank(first)) return cut(sizeOfRun(text, isBlank), Kind::Space);
  if (isDigit(first)) return cut(sizeOfNumber(text), Kind::Number);
  if (isNameCharacter(first)) {
    const Token name = cut(sizeOfRun(text, isNameCharacter), Kind::Name);
    const std::size_t raw = sizeOfRawString(text, name.text);
    return raw > 0 ? cut(raw, Kind::Literal) : name;
  }
  if (first == '"' || first == '\'') return cut(sizeOfLiteral(text), Kind::Literal);
  if (first == '\n' || first == '\r') return cut(sizeOfLineEnd(text), Kind::LineEnd);
  if (first == '/' && text.starts_with("//")) return cut(sizeOfLineComment(text), Kind::Comment);
  if (first == '/' && text.starts_with("/*")) return cut(sizeThrough(text, "*/", 2), Kind::Comment);
  const std::size_t splice = sizeOfSplice(text);
  return splice > 0 ? cut(splice, Kind::Space) : cut(1, Kind::Punctuation);
}

// The same goes for include_next.
bool Lexer::expectsHeaderName() const {
  return inDirective_ && ((lastButOne_ == "#" && last_.starts_with("include")) ||
                          (last_ == "(" && lastButOne_.starts_with("__has_include")));
}

Token Lexer::take() {
  const std::size_t header = expectsHeaderName() ? sizeOfHeaderName(rest_) : 0;
  Token token = header > 0 ? Token{rest_.substr(0, header), Kind::HeaderName} : firstToken(rest_);
  token.line = line_;
  line_ += static_cast<int>(std::ranges::count(token.text, '\n'));
  rest_.remove_prefix(token.text.size());
  return token;
}

// Outside a directive, # has no other meaning than to begin one.
std::optional<Token> Lexer::next() {
  while (!rest_.empty() || inDirective_) {
    Token token = rest_.empty() ? Token{"", Kind::LineEnd, line_} : take();
    if (token.kind == Kind::Space || token.kind == Kind::Comment) continue;
    if (token.kind == Kind::LineEnd) {
      if (!std::exchange(inDirective_, false)) continue;
      token.text = "\n";
    }
    inDirective_ = inDirective_ || token.text == "#";
    lastButOne_ = std::exchange(last_, token.text);
    return token;
  }
  return std::nullopt;
}

std::vector<Token> tokensOf(std::string_view source) {
  std::vector<Token> tokens;
  Lexer lexer(source);
  while (const std::optional<Token> token = lexer.next()) {
    tokens.push_back(*token);
  }
  return tokens;
}

}  // namespace warpbook::lexer
