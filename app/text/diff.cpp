#include "text/diff.hpp"

#include <algorithm>
#include <ranges>
#include <span>

namespace warpbook {
namespace {

// This many take some milliseconds, and it is done at each keystroke.
constexpr int kMostDifferences = 1000;

using Lines = std::span<const std::string>;

// The pairs of lines that are kept, by Myers's algorithm, from the last to the first. Its time
// grows with the number of differences, and hardly with the length. None if there are too many.
std::vector<DiffLine> keptLines(Lines before, Lines after) {
  const auto rows = static_cast<int>(before.size());
  const auto columns = static_cast<int>(after.size());
  // For each number of differences, the row reached with each number of them as removals.
  std::vector<std::vector<int>> reached;
  const auto comesByRemoval = [&](int differences, int removals) {
    const std::vector<int>& last = reached[differences - 1];
    return removals == differences || (removals > 0 && last[removals - 1] >= last[removals]);
  };
  const auto startOf = [&](int differences, int removals) {
    if (differences == 0) return 0;
    const std::vector<int>& last = reached[differences - 1];
    return comesByRemoval(differences, removals) ? last[removals - 1] + 1 : last[removals];
  };
  for (int differences = 0; differences <= kMostDifferences; ++differences) {
    reached.emplace_back();
    for (int removals = 0; removals <= differences; ++removals) {
      int row = startOf(differences, removals);
      int column = row + differences - 2 * removals;
      for (; row < rows && column < columns && before[row] == after[column]; ++column) {
        ++row;
      }
      reached.back().push_back(row);
      if (row < rows || column < columns) continue;
      std::vector<DiffLine> kept;
      for (; differences >= 0; --differences) {
        for (row = reached[differences][removals]; row > startOf(differences, removals); --row) {
          kept.push_back({row, row + differences - 2 * removals});
        }
        if (differences > 0 && comesByRemoval(differences, removals)) --removals;
      }
      return kept;
    }
  }
  return {};
}

}  // namespace

std::vector<DiffLine> diffLines(const std::vector<std::string>& before,
                                const std::vector<std::string>& after) {
  const auto head = static_cast<int>(std::ranges::mismatch(before, after).in1 - before.begin());
  Lines oldMiddle = Lines(before).subspan(head);
  Lines newMiddle = Lines(after).subspan(head);
  while (!oldMiddle.empty() && !newMiddle.empty() && oldMiddle.back() == newMiddle.back()) {
    oldMiddle = oldMiddle.first(oldMiddle.size() - 1);
    newMiddle = newMiddle.first(newMiddle.size() - 1);
  }

  std::vector<DiffLine> diff;
  DiffLine reached;
  const auto keep = [&] { diff.push_back({++reached.before, ++reached.after}); };
  const auto changeUpTo = [&](std::ptrdiff_t row, std::ptrdiff_t column) {
    while (reached.before < head + row) {
      diff.push_back({++reached.before, 0});
    }
    while (reached.after < head + column) {
      diff.push_back({0, ++reached.after});
    }
  };
  while (reached.before < head) {
    keep();
  }
  for (const DiffLine& kept : keptLines(oldMiddle, newMiddle) | std::views::reverse) {
    changeUpTo(kept.before - 1, kept.after - 1);
    keep();
  }
  changeUpTo(std::ssize(oldMiddle), std::ssize(newMiddle));
  while (reached.before < std::ssize(before)) {
    keep();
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
