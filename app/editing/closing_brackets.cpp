#include "editing/closing_brackets.hpp"

#include "editing/tokens.hpp"

namespace warpbook::editing {
namespace {

using Group = TextBuffer::Group;

constexpr std::string_view kOpening = "([{";
constexpr std::string_view kClosing = ")]}";

bool typePair(TextBuffer& buffer, std::size_t kind) {
  const Position caret = buffer.caret();
  const char next = buffer.line(caret.line)[caret.byte];
  const bool hasRoom =
      next == '\0' || std::string_view(" \t)]},;>").find(next) != std::string::npos;
  // The reader may be putting back a bracket whose partner is still there.
  if (!hasRoom || openBracketCount(buffer.lines(), kOpening[kind]) < 0) return false;
  if (buffer.replace(caret, caret, std::string{kOpening[kind], kClosing[kind]}, Group::Typing))
    buffer.stepBack();
  return true;
}

bool moveOverClosing(TextBuffer& buffer, std::size_t kind) {
  const Position caret = buffer.caret();
  const std::string& line = buffer.line(caret.line);
  Position closing = caret;
  // After Enter, the brace of the pair stands on the next line.
  const bool isBelow = kClosing[kind] == '}' && line.find_first_not_of(" \t") == line.npos &&
                       caret.line < buffer.end().line;
  if (isBelow) {
    const std::string& next = buffer.line(caret.line + 1);
    closing = {caret.line + 1,
               static_cast<int>(std::min(next.find_first_not_of(" \t"), next.size()))};
  }
  if (buffer.line(closing.line)[closing.byte] != kClosing[kind] ||
      openBracketCount(buffer.lines(), kOpening[kind]) > 0)
    return false;
  const Position after{closing.line, closing.byte + 1};
  const std::string kept = buffer.between(isBelow ? Position{closing.line, 0} : caret, after);
  buffer.replace(isBelow ? Position{caret.line, 0} : caret, after, kept, Group::Typing);
  return true;
}

}  // namespace

bool typeBracket(TextBuffer& buffer, std::string_view character) {
  const std::size_t opens = kOpening.find(character);
  const std::size_t closes = kClosing.find(character);
  if ((opens == kOpening.npos && closes == kClosing.npos) || !buffer.selection().empty() ||
      !isInCode(buffer.lines(), buffer.caret()))
    return false;
  return opens != kOpening.npos ? typePair(buffer, opens) : moveOverClosing(buffer, closes);
}

bool erasePair(TextBuffer& buffer) {
  const auto [index, byte] = buffer.caret();
  if (byte == 0 || !buffer.selection().empty()) return false;
  const std::size_t kind = kOpening.find(buffer.line(index)[byte - 1]);
  if (kind == kOpening.npos || buffer.line(index)[byte] != kClosing[kind] ||
      openBracketCount(buffer.lines(), kOpening[kind]) > 0)
    return false;
  return buffer.replace({index, byte - 1}, {index, byte + 1}, "", Group::Erasing);
}

}  // namespace warpbook::editing
