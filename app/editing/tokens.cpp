#include "editing/tokens.hpp"

#include <array>
#include <cctype>
#include <set>

#include "lexer/lexer.hpp"
#include "text/unicode.hpp"

namespace warpbook::editing {
namespace {

constexpr std::string_view kBrackets = "([{)]}";

bool isAscii(unsigned char byte) { return byte < 0x80; }

bool isKeyword(std::string_view word) {
  static const std::set<std::string_view> keywords = {
      "alignof",     "auto",     "bool",      "break",    "case",     "catch",     "char",
      "class",       "const",    "constexpr", "continue", "delete",   "do",        "double",
      "else",        "enum",     "explicit",  "extern",   "false",    "float",     "for",
      "goto",        "if",       "inline",    "int",      "long",     "namespace", "nullptr",
      "private",     "public",   "return",    "short",    "size_t",   "sizeof",    "static",
      "static_cast", "struct",   "switch",    "template", "throw",    "true",      "try",
      "typename",    "unsigned", "using",     "void",     "volatile", "while"};
  return keywords.contains(word) || word.starts_with('#');
}

bool isCuda(std::string_view word) {
  static const std::set<std::string_view> builtIns = {
      "threadIdx", "blockIdx", "blockDim", "gridDim", "dim3", "warpSize", "clock", "clock64"};
  const bool driverCall = word.size() > 2 && word.starts_with("cu") &&
                          std::isupper(static_cast<unsigned char>(word[2])) != 0;
  return driverCall || builtIns.contains(word) || word.starts_with("cuda") ||
         word.starts_with("CU") || word.starts_with("nvrtc") || word.starts_with("__") ||
         word.starts_with('%');
}

TokenKind kindOfWord(std::string_view word) {
  if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) return TokenKind::Literal;
  if (isKeyword(word)) return TokenKind::Keyword;
  return isCuda(word) ? TokenKind::Cuda : TokenKind::Plain;
}

// To the lexer, what is not ASCII is a part of a name. Here each such character stands out.
void addWord(std::string_view word, std::vector<Token>& tokens) {
  for (; !word.empty(); word.remove_prefix(tokens.back().text.size())) {
    const std::string_view ascii(word.begin(), std::ranges::find_if_not(word, isAscii));
    tokens.push_back(ascii.empty()
                         ? Token{word.substr(0, firstCharacterSize(word)), TokenKind::Stray}
                         : Token{ascii, kindOfWord(ascii)});
  }
}

// The lexer's first token, except that a directive and a register of PTX each keep their mark, as
// in #include and %tid, and that a launch's brackets are one token.
lexer::Token firstPiece(std::string_view line) {
  if (line.starts_with("<<<") || line.starts_with(">>>"))
    return {line.substr(0, 3), lexer::Kind::Punctuation};
  const bool isMarked = line.size() > 1 && (line[0] == '#' || line[0] == '%') &&
                        std::isalpha(static_cast<unsigned char>(line[1])) != 0;
  if (!isMarked) return lexer::firstToken(line);
  return {line.substr(0, 1 + lexer::firstToken(line.substr(1)).text.size()), lexer::Kind::Name};
}

TokenKind kindOfPiece(const lexer::Token& piece) {
  if (piece.kind == lexer::Kind::Comment) return TokenKind::Comment;
  if (piece.kind == lexer::Kind::Literal) return TokenKind::Literal;
  return piece.text == "<<<" || piece.text == ">>>" ? TokenKind::Cuda : TokenKind::Plain;
}

struct Bracket {
  Position place;
  std::size_t kind;  // its index in kBrackets
};

std::vector<Bracket> bracketsIn(const std::vector<std::string>& lines) {
  std::vector<Bracket> brackets;
  bool inComment = false;
  for (int index = 0; index < std::ssize(lines); ++index) {
    for (const Token& token : tokensOf(lines[index], inComment)) {
      const std::size_t kind = kBrackets.find(token.text[0]);
      if (token.kind == TokenKind::Plain && kind != std::string_view::npos)
        brackets.push_back(
            {{index, static_cast<int>(token.text.data() - lines[index].data())}, kind});
    }
  }
  return brackets;
}

}  // namespace

std::vector<Token> tokensOf(std::string_view line, bool& inComment) {
  std::vector<Token> tokens;
  if (inComment && !line.empty()) {
    const std::size_t end = line.find("*/");
    inComment = end == std::string_view::npos;
    tokens.push_back({inComment ? line : line.substr(0, end + 2), TokenKind::Comment});
    line.remove_prefix(tokens.back().text.size());
  }
  while (!line.empty()) {
    const lexer::Token piece = firstPiece(line);
    if (piece.isWord()) {
      addWord(piece.text, tokens);
    } else {
      tokens.push_back({piece.text, kindOfPiece(piece)});
    }
    inComment = piece.isOpenComment();
    line.remove_prefix(piece.text.size());
  }
  return tokens;
}

std::vector<bool> commentedStarts(const std::vector<std::string>& lines) {
  std::vector<bool> starts;
  bool inComment = false;
  for (const std::string& line : lines) {
    starts.push_back(inComment);
    if (line.find('*') != std::string::npos) tokensOf(line, inComment);
  }
  return starts;
}

std::optional<std::pair<Position, Position>> bracketsAt(const std::vector<std::string>& lines,
                                                        Position place) {
  const Position before{place.line, place.byte - 1};
  std::optional<std::pair<Position, Position>> found;
  std::array<std::vector<Position>, 3> open;
  for (const Bracket& bracket : bracketsIn(lines)) {
    std::vector<Position>& waiting = open[bracket.kind % open.size()];
    if (bracket.kind < open.size()) {
      waiting.push_back(bracket.place);
    } else if (!waiting.empty()) {
      const std::pair pair(waiting.back(), bracket.place);
      waiting.pop_back();
      if (pair.first == place || pair.second == place) return pair;
      if (pair.first == before || pair.second == before) found = pair;
    }
  }
  return found;
}

std::optional<Position> openBraceAt(const std::vector<std::string>& lines, Position place) {
  std::vector<Position> open;
  for (const Bracket& bracket : bracketsIn(lines)) {
    if (bracket.place >= place) break;
    if (kBrackets[bracket.kind] == '{') open.push_back(bracket.place);
    if (kBrackets[bracket.kind] == '}' && !open.empty()) open.pop_back();
  }
  return open.empty() ? std::nullopt : std::optional(open.back());
}

}  // namespace warpbook::editing
