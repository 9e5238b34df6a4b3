#include "editing/commands.hpp"

#include <cctype>
#include <functional>

#include "base/files.hpp"
#include "editing/tokens.hpp"
#include "text/unicode.hpp"

namespace warpbook::editing {
namespace {

using Group = TextBuffer::Group;

constexpr int kIndent = 2;  // as in the course's files
constexpr char32_t kNoBreakSpace = 0xA0;
constexpr char32_t kByteOrderMark = 0xFEFF;

enum class Sort { Space, Letter, Wide, Punctuation };

Sort sortAt(std::string_view line, int byte) {
  const char32_t character = firstCharacter(line.substr(byte));
  if (character == ' ' || character == '\t') return Sort::Space;
  if (character >= 0x80) {
    const bool punctuation = (character >= 0x3000 && character <= 0x303F) || character >= 0xFF00;
    if (punctuation) return Sort::Punctuation;
    return isWrittenWithoutSpaces(character) ? Sort::Wide : Sort::Letter;
  }
  return std::isalnum(static_cast<int>(character)) != 0 || character == '_' ? Sort::Letter
                                                                            : Sort::Punctuation;
}

int previous(std::string_view line, int byte) {
  return static_cast<int>(startOfCharacterAt(line, std::max(byte - 1, 0)));
}

int next(std::string_view line, int byte) {
  return byte + static_cast<int>(firstCharacterSize(line.substr(byte)));
}

int startOfRun(std::string_view line, int byte, Sort sort) {
  while (byte > 0 && sortAt(line, previous(line, byte)) == sort) {
    byte = previous(line, byte);
  }
  return byte;
}

int endOfRun(std::string_view line, int byte, Sort sort) {
  while (byte < std::ssize(line) && sortAt(line, byte) == sort) {
    byte = next(line, byte);
  }
  return byte;
}

int indentationOf(std::string_view line) { return endOfRun(line, 0, Sort::Space); }

bool isBlank(std::string_view line) { return indentationOf(line) == std::ssize(line); }

Position targetOf(const TextBuffer& buffer, Motion motion) {
  const auto [index, byte] = buffer.caret();
  const std::string& line = buffer.line(index);
  switch (motion) {
    case Motion::Left:
    case Motion::WordLeft: {
      if (byte == 0) return index == 0 ? Position{} : buffer.endOf(index - 1);
      if (motion == Motion::Left) return {index, previous(line, byte)};
      const int end = startOfRun(line, byte, Sort::Space);
      return {index, end == 0 ? 0 : startOfRun(line, end, sortAt(line, previous(line, end)))};
    }
    case Motion::Right:
    case Motion::WordRight: {
      if (byte == std::ssize(line)) return std::min(Position{index + 1, 0}, buffer.end());
      if (motion == Motion::Right) return {index, next(line, byte)};
      const int start = endOfRun(line, byte, Sort::Space);
      return {index,
              start == std::ssize(line) ? start : endOfRun(line, start, sortAt(line, start))};
    }
    case Motion::LineStart:
      return {index, byte == indentationOf(line) ? 0 : indentationOf(line)};
    case Motion::LineEnd:
      return buffer.endOf(index);
    case Motion::TextStart:
      return {};
    case Motion::TextEnd:
      break;
  }
  return buffer.end();
}

// A selection that ends at a line's margin leaves that line out.
std::pair<int, int> selectedLines(const TextBuffer& buffer) {
  const Position start = buffer.selection().start();
  const Position end = buffer.selection().end();
  return {start.line, end.line > start.line && end.byte == 0 ? end.line - 1 : end.line};
}

// As one step of the history. `rewrite` changes only a line's beginning, so that the selection can
// stay on the same text.
void rewriteLines(TextBuffer& buffer, const std::function<void(std::string&)>& rewrite) {
  const auto [first, last] = selectedLines(buffer);
  Selection kept = buffer.selection();
  const bool wasEmpty = kept.empty();
  std::vector<std::string> lines;
  for (int index = first; index <= last; ++index) {
    rewrite(lines.emplace_back(buffer.line(index)));
    const auto growth = static_cast<int>(std::ssize(lines.back()) - buffer.endOf(index).byte);
    for (Position* end : {&kept.anchor, &kept.caret}) {
      if (end->line == index && (end->byte > 0 || wasEmpty))
        end->byte = std::max(0, end->byte + growth);
    }
  }
  if (buffer.replace({first, 0}, buffer.endOf(last), join(lines, "\n")))
    buffer.select(kept.anchor, kept.caret);
}

Selection copiedPart(const TextBuffer& buffer) {
  return buffer.selection().empty() ? wholeLine(buffer, buffer.caret().line) : buffer.selection();
}

}  // namespace

void moveCaret(TextBuffer& buffer, Motion motion, bool extending) {
  const Selection selection = buffer.selection();
  if (!extending && !selection.empty() && (motion == Motion::Left || motion == Motion::Right))
    return buffer.moveTo(motion == Motion::Left ? selection.start() : selection.end());
  buffer.moveTo(targetOf(buffer, motion), extending);
}

void eraseText(TextBuffer& buffer, Motion motion) {
  Selection gone = buffer.selection();
  if (!gone.empty()) {
    buffer.replace(gone.start(), gone.end(), "");
    return;
  }
  gone.anchor = targetOf(buffer, motion);
  const auto [index, byte] = buffer.caret();
  const bool afterSpacesOnly =
      byte > 0 && buffer.line(index).find_first_not_of(' ') >= static_cast<std::size_t>(byte);
  if (motion == Motion::Left && afterSpacesOnly) gone.anchor.byte = (byte - 1) / kIndent * kIndent;
  buffer.replace(gone.start(), gone.end(), "", Group::Erasing);
}

Selection wordAt(const TextBuffer& buffer, Position place) {
  const std::string& line = buffer.line(place.line);
  if (line.empty()) return {place, place};
  const bool afterLetter =
      place.byte > 0 && sortAt(line, previous(line, place.byte)) == Sort::Letter;
  const int byte =
      afterLetter || place.byte == std::ssize(line) ? previous(line, place.byte) : place.byte;
  const Sort sort = sortAt(line, byte);
  return {{place.line, startOfRun(line, byte, sort)}, {place.line, endOfRun(line, byte, sort)}};
}

Selection wholeLine(const TextBuffer& buffer, int line) {
  return {{line, 0}, std::min(Position{line + 1, 0}, buffer.end())};
}

void typeCharacter(TextBuffer& buffer, std::string_view character) {
  Position from = buffer.selection().start();
  const std::string_view before = std::string_view(buffer.line(from.line)).substr(0, from.byte);
  std::string text(character);
  if (character == "}" && isBlank(before)) {
    if (const std::optional<Position> open = openBraceAt(buffer.lines(), from)) {
      // The line of a { may continue a statement, as the last of a function's parameters does.
      int head = open->line;
      const std::size_t closer = buffer.line(head).rfind(')', open->byte);
      if (closer != std::string::npos) {
        if (const auto pair = bracketsAt(buffer.lines(), {head, static_cast<int>(closer)}))
          head = pair->first.line;
      }
      text.insert(0, buffer.line(head), 0, indentationOf(buffer.line(head)));
      from.byte = 0;
    }
  }
  // Undoing takes back a word at a time.
  if (character == " " && !before.ends_with(' ')) buffer.endGroup();
  buffer.replace(from, buffer.selection().end(), text, Group::Typing);
}

void breakLine(TextBuffer& buffer) {
  Position from = buffer.selection().start();
  Position to = buffer.selection().end();
  const std::string& line = buffer.line(from.line);
  std::string margin = line.substr(0, std::min(from.byte, indentationOf(line)));
  if (from.byte >= indentationOf(line))
    to.byte = endOfRun(buffer.line(to.line), to.byte, Sort::Space);
  from.byte = startOfRun(line, from.byte, Sort::Space);

  char last = 0;
  bool inComment = commentedStarts(buffer.lines())[from.line];
  for (const Token& token : tokensOf(std::string_view(line).substr(0, from.byte), inComment)) {
    if (token.kind != TokenKind::Comment && !isBlank(token.text)) last = token.text.back();
  }
  const bool opens = last == '{' || last == '(';
  const std::string inner = margin + std::string(opens ? kIndent : 0, ' ');
  const bool closes = last == '{' && buffer.line(to.line)[to.byte] == '}';
  if (buffer.replace(from, to, "\n" + inner + (closes ? "\n" + margin : "")) && closes)
    buffer.moveTo(buffer.endOf(from.line + 1));
}

void pasteText(TextBuffer& buffer, std::string_view text) {
  const std::string unified = replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
  std::string clean;
  for (text = unified; !text.empty(); text.remove_prefix(firstCharacterSize(text))) {
    const char32_t character = firstCharacter(text);
    const std::size_t size = firstCharacterSize(text);
    const bool printable =
        (character >= ' ' && character <= '~') || character == '\n' || character == '\t';
    // Web pages indent code with spaces that do not break, which no compiler takes.
    if (character == kNoBreakSpace) {
      clean += ' ';
    } else if (printable || (size > 1 && character != kByteOrderMark)) {
      clean += text.substr(0, size);
    }
  }
  if (!clean.empty()) buffer.replace(buffer.selection().start(), buffer.selection().end(), clean);
}

std::string copyText(const TextBuffer& buffer) {
  const Selection part = copiedPart(buffer);
  return buffer.between(part.start(), part.end());
}

std::string cutText(TextBuffer& buffer) {
  std::string text = copyText(buffer);
  const Selection part = copiedPart(buffer);
  buffer.replace(part.start(), part.end(), "");
  return text;
}

void indent(TextBuffer& buffer) {
  if (!buffer.selection().empty()) {
    return rewriteLines(buffer, [](std::string& line) {
      if (!line.empty()) line.insert(0, kIndent, ' ');
    });
  }
  const Position caret = buffer.caret();
  const int column = columnOf(buffer.line(caret.line), caret.byte);
  buffer.replace(caret, caret, std::string(kIndent - column % kIndent, ' '), Group::Typing);
}

void outdent(TextBuffer& buffer) {
  rewriteLines(buffer, [](std::string& line) {
    line.erase(0, line.starts_with('\t')
                      ? 1
                      : std::min<std::size_t>(kIndent, line.find_first_not_of(' ')));
  });
}

void moveLines(TextBuffer& buffer, int direction) {
  const auto [first, last] = selectedLines(buffer);
  const int other = direction < 0 ? first - 1 : last + 1;
  if (other < 0 || other > buffer.end().line) return;
  const auto [anchor, caret] = buffer.selection();
  const std::string moved = buffer.between({first, 0}, buffer.endOf(last));
  buffer.replace(
      {std::min(first, other), 0}, buffer.endOf(std::max(last, other)),
      direction < 0 ? moved + "\n" + buffer.line(other) : buffer.line(other) + "\n" + moved);
  buffer.select({anchor.line + direction, anchor.byte}, {caret.line + direction, caret.byte});
}

void duplicateLines(TextBuffer& buffer) {
  const auto [first, last] = selectedLines(buffer);
  const auto [anchor, caret] = buffer.selection();
  const int count = last - first + 1;
  const Position end = buffer.endOf(last);
  if (buffer.replace(end, end, "\n" + buffer.between({first, 0}, end)))
    buffer.select({anchor.line + count, anchor.byte}, {caret.line + count, caret.byte});
}

void selectLines(TextBuffer& buffer) {
  const Selection selection = buffer.selection();
  buffer.select({selection.start().line, 0}, wholeLine(buffer, selection.end().line).caret);
}

void toggleComment(TextBuffer& buffer) {
  const auto [first, last] = selectedLines(buffer);
  bool allCommented = true;
  int margin = INT32_MAX;
  for (int index = first; index <= last; ++index) {
    const std::string& line = buffer.line(index);
    if (isBlank(line)) continue;
    margin = std::min(margin, indentationOf(line));
    allCommented = allCommented && line.compare(indentationOf(line), 2, "//") == 0;
  }
  rewriteLines(buffer, [&](std::string& line) {
    if (margin == INT32_MAX) {
      line += "// ";
    } else if (!isBlank(line) && allCommented) {
      line.erase(indentationOf(line), line.compare(indentationOf(line), 3, "// ") == 0 ? 3 : 2);
    } else if (!isBlank(line)) {
      line.insert(margin, "// ");
    }
  });
}

}  // namespace warpbook::editing
