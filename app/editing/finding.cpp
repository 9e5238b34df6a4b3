#include "editing/finding.hpp"

#include <algorithm>
#include <cctype>

#include "editing/tokens.hpp"

namespace warpbook::editing {

std::vector<Selection> matchesIn(const TextBuffer& buffer, const Sought& sought) {
  const auto isSame = [&](unsigned char one, unsigned char other) {
    return one == other || (!sought.matchesCase && std::tolower(one) == std::tolower(other));
  };
  std::vector<Selection> matches;
  for (int index = 0; !sought.text.empty() && index <= buffer.end().line; ++index) {
    const std::string& line = buffer.line(index);
    for (auto from = line.begin();;) {
      const auto start =
          std::search(from, line.end(), sought.text.begin(), sought.text.end(), isSame);
      if (start == line.end()) break;
      const auto end = start + std::ssize(sought.text);
      const bool isInWord = (start != line.begin() && isPartOfName(start[-1])) ||
                            (end != line.end() && isPartOfName(*end));
      const bool counts = !sought.isWholeWord || !isInWord;
      if (counts) {
        matches.push_back({{index, static_cast<int>(start - line.begin())},
                           {index, static_cast<int>(end - line.begin())}});
      }
      from = counts ? end : start + 1;
    }
  }
  return matches;
}

bool selectMatch(TextBuffer& buffer, const Sought& sought, int direction) {
  const std::vector<Selection> matches = matchesIn(buffer, sought);
  if (matches.empty()) return false;
  const Position from = direction > 0 ? buffer.selection().end() : buffer.selection().start();
  const std::size_t next =
      std::ranges::lower_bound(matches, from, {}, &Selection::anchor) - matches.begin();
  const Selection& match =
      matches[(next + matches.size() - (direction < 0 ? 1 : 0)) % matches.size()];
  buffer.select(match.anchor, match.caret);
  return true;
}

void replaceMatch(TextBuffer& buffer, const Sought& sought, const std::string& replacement) {
  const Selection selected{buffer.selection().start(), buffer.selection().end()};
  if (std::ranges::count(matchesIn(buffer, sought), selected) > 0)
    buffer.replace(selected.anchor, selected.caret, replacement);
  selectMatch(buffer, sought, 0);
}

std::size_t replaceAll(TextBuffer& buffer, const Sought& sought, const std::string& replacement) {
  const std::vector<Selection> matches = matchesIn(buffer, sought);
  if (matches.empty()) return 0;
  std::string text;
  Position copied = matches.front().anchor;
  for (const Selection& match : matches) {
    text += buffer.between(copied, match.anchor) + replacement;
    copied = match.caret;
    // The buffer will refuse it, and more could fill the memory.
    if (text.size() > buffer.mostBytes()) break;
  }
  return buffer.replace(matches.front().anchor, copied, text) ? matches.size() : 0;
}

}  // namespace warpbook::editing
