#include "editing/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "lexer/lexer.hpp"
#include "text/unicode.hpp"

namespace warpbook::editing {
namespace {

constexpr std::string_view kBrackets = "([{)]}";
constexpr std::size_t kKindsOfBracket = 3;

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

std::vector<Bracket> bracketsIn(const std::vector<std::string>& lines, int index, bool inComment) {
  std::vector<Bracket> brackets;
  const std::string& line = lines[index];
  const auto add = [&](std::size_t byte) {
    const std::size_t kind = kBrackets.find(line[byte]);
    if (kind != std::string_view::npos) brackets.push_back({{index, static_cast<int>(byte)}, kind});
  };
  // Most lines have no comment and no string, and cutting a long file into tokens would be felt.
  if (!inComment && line.find_first_of("/\"'") == line.npos) {
    for (std::size_t byte = 0; byte < line.size(); ++byte) {
      add(byte);
    }
    return brackets;
  }
  for (const Token& token : tokensOf(line, inComment)) {
    if (token.kind == TokenKind::Plain) add(token.text.data() - line.data());
  }
  return brackets;
}

// Looks forwards from an opening bracket, and backwards from a closing one.
std::optional<Position> partnerOf(const std::vector<std::string>& lines,
                                  const std::vector<bool>& commented, const Bracket& bracket) {
  const int direction = bracket.kind < kKindsOfBracket ? 1 : -1;
  int depth = 1;
  for (int index = bracket.place.line; index >= 0 && index < std::ssize(lines);
       index += direction) {
    std::vector<Bracket> brackets = bracketsIn(lines, index, commented[index]);
    if (direction < 0) std::ranges::reverse(brackets);
    for (const Bracket& other : brackets) {
      const bool isBeyond =
          direction > 0 ? other.place > bracket.place : other.place < bracket.place;
      if (!isBeyond || other.kind % kKindsOfBracket != bracket.kind % kKindsOfBracket) continue;
      depth += other.kind == bracket.kind ? 1 : -1;
      if (depth == 0) return other.place;
    }
  }
  return std::nullopt;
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
    if (line.find(inComment ? "*/" : "/*") != std::string::npos) tokensOf(line, inComment);
  }
  return starts;
}

std::optional<std::pair<Position, Position>> bracketsAt(const std::vector<std::string>& lines,
                                                        Position place) {
  const std::vector<bool> commented = commentedStarts(lines);
  const std::vector<Bracket> brackets = bracketsIn(lines, place.line, commented[place.line]);
  for (const Position each : {place, Position{place.line, place.byte - 1}}) {
    const auto bracket = std::ranges::find(brackets, each, &Bracket::place);
    if (bracket == brackets.end()) continue;
    if (const std::optional<Position> partner = partnerOf(lines, commented, *bracket))
      return std::pair(std::min(each, *partner), std::max(each, *partner));
  }
  return std::nullopt;
}

bool isInCode(const std::vector<std::string>& lines, Position place) {
  bool inComment = commentedStarts(lines)[place.line];
  const std::string probe = lines[place.line].substr(0, place.byte) + " ;";
  return tokensOf(probe, inComment).back().kind == TokenKind::Plain;
}

bool isPartOfName(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_';
}

int openBracketCount(const std::vector<std::string>& lines, char opening) {
  const std::vector<bool> commented = commentedStarts(lines);
  const std::size_t kind = kBrackets.find(opening);
  int count = 0;
  for (int index = 0; index < std::ssize(lines); ++index) {
    for (const Bracket& bracket : bracketsIn(lines, index, commented[index])) {
      if (bracket.kind % kKindsOfBracket == kind) count += bracket.kind == kind ? 1 : -1;
    }
  }
  return count;
}

std::optional<Position> openBraceAt(const std::vector<std::string>& lines, Position place) {
  return partnerOf(lines, commentedStarts(lines), {place, kBrackets.find('}')});
}

}  // namespace warpbook::editing
