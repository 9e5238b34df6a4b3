// Finding and replacing text in a buffer. What is sought lies within one line.
#pragma once

#include <string>
#include <vector>

#include "editing/text_buffer.hpp"

namespace warpbook::editing {

struct Sought {
  std::string text;
  bool matchesCase = false;
  bool isWholeWord = false;

  bool operator==(const Sought&) const = default;
};

// In order. None overlaps another.
std::vector<Selection> matchesIn(const TextBuffer& buffer, const Sought& sought);

// Selects the match after the selection (1), the one before it (-1), or the first that does not
// begin before it (0). It goes round at the ends. False if there is none.
bool selectMatch(TextBuffer& buffer, const Sought& sought, int direction);

// Replaces the selection if that is a match, and then selects the next one.
void replaceMatch(TextBuffer& buffer, const Sought& sought, const std::string& replacement);

// As one step of the history. Returns how many there were.
std::size_t replaceAll(TextBuffer& buffer, const Sought& sought, const std::string& replacement);

}  // namespace warpbook::editing
