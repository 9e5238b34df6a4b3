#include "course/buffers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/numbers.hpp"
#include "lexer/expressions.hpp"

namespace warpbook::course {
namespace {

constexpr std::uint32_t kPoison = 0xFFFFFFFF;

// From this line to the next semicolon.
std::string statementAt(const Lesson& lesson, const report::SourceLine& where) {
  const auto source = std::ranges::find(lesson.sources, where.file, &Source::path);
  std::string statement;
  if (source == lesson.sources.end() || where.line < 1) return statement;
  for (std::size_t line = where.line - 1;
       line < source->lines.size() && statement.find(';') == std::string::npos; ++line) {
    statement += source->lines[line] + '\n';
  }
  return statement;
}

// The last name in an expression: "host.a" of `host.a.data()`, and "p" of `(void**)&p` or `p + i`.
std::string lastName(lexer::Tokens tokens) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < tokens.size() && tokens[at].text != "+"; ++at) {
    const lexer::Tokens rest = tokens.subspan(at);
    if (lexer::startsWith(rest, ".data()") || lexer::startsWith(rest, ".get()")) break;
    if (tokens[at].isWord()) end = at + 1;
  }
  if (end == 0) return "";
  std::size_t start = end - 1;
  while (start >= 2 && tokens[start - 1].text == "." && tokens[start - 2].isWord()) {
    start -= 2;
  }
  return lexer::spellingOf(tokens.subspan(start, end - start));
}

std::string nameOfBuffer(const report::Buffer& buffer, const report::Call& call,
                         const std::string& statement) {
  const std::vector<lexer::Token> all = lexer::tokensOf(statement);
  const lexer::Tokens tokens = all;
  const auto called = std::ranges::find_if(tokens, [&](const lexer::Token& token) {
    return token.isWord() && token.text.find(call.name) != std::string_view::npos;
  });
  const bool isDeclaration = buffer.onDevice && called == tokens.end();
  if (isDeclaration) return lastName(tokens.first(lexer::findPunctuation(tokens, "({")));

  const lexer::Tokens rest(called, tokens.end());
  const std::size_t open = lexer::findPunctuation(rest, "(");
  if (open == rest.size()) return "";
  const std::vector<lexer::Tokens> arguments = lexer::argumentsIn(rest.subspan(open + 1));
  const std::size_t which = buffer.id == call.from ? 1 : 0;
  return which < arguments.size() ? lastName(arguments[which]) : "";
}

bool looksLikeFloat(std::uint32_t word) {
  const float size = std::abs(std::bit_cast<float>(word));
  return word == 0 || word == kPoison || (size > 1e-6F && size < 1e9F);
}

}  // namespace

std::vector<std::string> bufferNames(const Lesson& lesson, const std::vector<report::Call>& calls) {
  std::vector<std::string> names;
  for (const report::Call& call : calls) {
    for (const report::Buffer& buffer : call.buffers) {
      if (buffer.id == std::ssize(names))
        names.push_back(nameOfBuffer(buffer, call, statementAt(lesson, call.where)));
    }
  }
  return names;
}

std::vector<std::string> valuesOf(const report::Buffer& buffer) {
  const bool floats = std::ranges::all_of(buffer.firstWords, looksLikeFloat);
  std::vector<std::string> values(buffer.firstWords.size());
  std::ranges::transform(buffer.firstWords, values.begin(), [&](std::uint32_t word) -> std::string {
    if (!floats)
      return std::to_string(word >= 0xFFF00000 ? std::int64_t{std::bit_cast<std::int32_t>(word)}
                                               : word);
    const auto value = std::bit_cast<float>(word);
    if (word == kPoison) return "NaN";
    return value == std::round(value) ? grouped(std::llround(value)) : significant(value, 3);
  });
  return values;
}

}  // namespace warpbook::course
