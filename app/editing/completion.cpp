#include "editing/completion.hpp"

#include <strings.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <map>

#include "editing/tokens.hpp"

namespace warpbook::editing {

Selection wordBeingTyped(const TextBuffer& buffer) {
  const Position caret = buffer.caret();
  const std::string& line = buffer.line(caret.line);
  Position start = caret;
  while (start.byte > 0 && isPartOfName(line[start.byte - 1])) {
    --start.byte;
  }
  const bool isName = std::isdigit(static_cast<unsigned char>(line[start.byte])) == 0;
  return {isName && isInCode(buffer.lines(), caret) ? start : caret, caret};
}

std::vector<std::string> completionsAt(const TextBuffer& buffer,
                                       const std::vector<std::string>& known) {
  const Selection word = wordBeingTyped(buffer);
  const std::string typed = buffer.between(word.anchor, word.caret);
  if (typed.empty()) return {};
  std::map<std::string, int> distances;
  const auto offer = [&](std::string_view name, int distance) {
    if (name.size() < typed.size() || name == typed ||
        strcasecmp(std::string(name.substr(0, typed.size())).c_str(), typed.c_str()) != 0)
      return;
    int& kept = distances.try_emplace(std::string(name), distance).first->second;
    kept = std::min(kept, distance);
  };
  const std::vector<bool> commented = commentedStarts(buffer.lines());
  for (int index = 0; index <= buffer.end().line; ++index) {
    if (strcasestr(buffer.line(index).c_str(), typed.c_str()) == nullptr) continue;
    bool inComment = commented[index];
    for (const Token& token : tokensOf(buffer.line(index), inComment)) {
      const bool isBeingTyped =
          token.text.data() == buffer.line(word.anchor.line).data() + word.anchor.byte;
      if (token.kind != TokenKind::Comment && token.kind != TokenKind::Literal && !isBeingTyped)
        offer(token.text, std::abs(index - word.anchor.line));
    }
  }
  for (const std::string& name : known) {
    offer(name, buffer.end().line + static_cast<int>(name.size()));
  }
  std::vector<std::string> names;
  names.reserve(distances.size());
  for (const auto& [name, distance] : distances) {
    names.push_back(name);
  }
  std::ranges::stable_sort(names, {}, [&](const std::string& name) {
    return std::pair(!name.starts_with(typed), distances.at(name));
  });
  return names;
}

void completeWord(TextBuffer& buffer, const std::string& name) {
  const Selection word = wordBeingTyped(buffer);
  buffer.replace(word.anchor, word.caret, name);
}

}  // namespace warpbook::editing
