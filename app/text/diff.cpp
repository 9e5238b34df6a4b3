#include "text/diff.hpp"

#include <algorithm>
#include <cstdint>

namespace warpbook {
namespace {

// Pairs of lines to compare. This many take some milliseconds, and it is done at each keystroke.
constexpr std::size_t kMostPairs = 2'000'000;

}  // namespace

std::vector<DiffLine> diffLines(const std::vector<std::string>& before,
                                const std::vector<std::string>& after) {
  const std::size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  std::size_t rows = before.size() - head;
  std::size_t columns = after.size() - head;
  while (rows > 0 && columns > 0 && before[head + rows - 1] == after[head + columns - 1]) {
    --rows;
    --columns;
  }

  // How many lines the rest of one middle has in common with the rest of the other.
  const bool compared = rows * columns <= kMostPairs;
  std::vector<std::uint16_t> table(compared ? (rows + 1) * (columns + 1) : 0);
  const auto common = [&](std::size_t row, std::size_t column) -> std::uint16_t& {
    return table[row * (columns + 1) + column];
  };
  for (std::size_t row = compared ? rows : 0; row-- > 0;) {
    for (std::size_t column = columns; column-- > 0;) {
      common(row, column) = before[head + row] == after[head + column]
                                ? common(row + 1, column + 1) + 1
                                : std::max(common(row + 1, column), common(row, column + 1));
    }
  }

  std::vector<DiffLine> diff;
  DiffLine reached;
  const auto take = [&](bool fromBefore, bool fromAfter) {
    diff.push_back({fromBefore ? ++reached.before : 0, fromAfter ? ++reached.after : 0});
  };
  while (diff.size() < head) {
    take(true, true);
  }
  for (std::size_t row = 0, column = 0; row < rows || column < columns;) {
    const bool choice = compared && row < rows && column < columns;
    const bool kept = choice && before[head + row] == after[head + column];
    const bool removed = choice ? common(row + 1, column) >= common(row, column + 1) : row < rows;
    take(kept || removed, kept || !removed);
    row += kept || removed ? 1 : 0;
    column += kept || !removed ? 1 : 0;
  }
  while (reached.before < std::ssize(before)) {
    take(true, true);
  }
  return diff;
}

std::vector<int> followLines(const std::vector<DiffLine>& diff) {
  std::vector<int> places = {0};
  std::size_t unplaced = 1;  // the first removed line that no new one has replaced
  for (const DiffLine& line : diff) {
    if (line.before != 0) places.push_back(line.after);
    if (line.isKept()) unplaced = places.size();
    if (line.before == 0 && unplaced < places.size()) places[unplaced++] = line.after;
  }
  return places;
}

}  // namespace warpbook
