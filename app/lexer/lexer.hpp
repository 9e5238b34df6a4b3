// Cuts C, C++ and CUDA source into tokens. Any text will do, since students' code is often not
// valid. Nothing is preprocessed, so both sides of an #if are read.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace warpbook::lexer {

enum class Kind {
  Name,         // or keyword. As in GCC, it may have characters that are not ASCII
  Number,       // from its first digit: a leading point and an exponent's sign are punctuation
  Literal,      // a string or a character. One that is not closed ends with its line
  HeaderName,   // with its quotes or angle brackets
  Punctuation,  // always one character, so that `>>` can close two brackets
  Comment,
  Space,  // also a backslash with the line end that it splices, even within a name
  LineEnd,
};

struct Token {
  std::string_view text;  // a part of the source, which must outlive it
  Kind kind = Kind::Space;
  int line = 1;  // on which it begins

  [[nodiscard]] bool isWord() const { return kind == Kind::Name || kind == Kind::Number; }
  // Whether this is a block comment that the text ended within.
  [[nodiscard]] bool isOpenComment() const;
};

// The token that the text, which is not empty, begins with. It is never a header's name, since
// only what came before could tell.
Token firstToken(std::string_view text);

// Gives the tokens that a compiler would see: no comments and no spaces. The only line ends are
// those of directives, and each directive has one, spelled "\n".
class Lexer {
 public:
  explicit Lexer(std::string_view source) : rest_(source) {}

  std::optional<Token> next();

 private:
  [[nodiscard]] bool expectsHeaderName() const;
  Token take();

  std::string_view rest_;
  int line_ = 1;
  bool inDirective_ = false;
  std::string_view last_;
  std::string_view lastButOne_;
};

// All that a Lexer gives.
std::vector<Token> tokensOf(std::string_view source);

}  // namespace warpbook::lexer
