// The difference between two texts, line by line.
#pragma once

#include <string>
#include <vector>

namespace warpbook {

// A line's numbers in the two texts, from 1. It has 0 in the text that lacks it.
struct DiffLine {
  int before = 0;
  int after = 0;

  [[nodiscard]] bool isKept() const { return before != 0 && after != 0; }
  bool operator==(const DiffLine&) const = default;
};

// Every line of both, in order, with removed lines before those that took their place. It keeps as
// many as can be kept, unless the parts that differ have thousands of lines each.
std::vector<DiffLine> diffLines(const std::vector<std::string>& before,
                                const std::vector<std::string>& after);

// For each line number of the first text, its number in the second, or 0 if it is gone. A line that
// was rewritten leads to the one in its place.
std::vector<int> followLines(const std::vector<DiffLine>& diff);

}  // namespace warpbook
