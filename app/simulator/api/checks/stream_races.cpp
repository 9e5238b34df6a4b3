#include "simulator/api/checks/stream_races.hpp"

#include <algorithm>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

bool conflict(Direction first, Direction second) {
  return first != second || first == Direction::Store;
}

}  // namespace

std::optional<Clash> findClash(const std::vector<Touch>& first, const std::vector<Touch>& second) {
  auto left = first.begin();
  auto right = second.begin();
  while (left != first.end() && right != second.end()) {
    const std::uint64_t start = std::max(left->start, right->start);
    const std::uint64_t leftEnd = left->start + left->bytes;
    const std::uint64_t rightEnd = right->start + right->bytes;
    if (start < std::min(leftEnd, rightEnd) && conflict(left->direction, right->direction))
      return Clash{start, &*left, &*right};
    ++(leftEnd < rightEnd ? left : right);
  }
  return std::nullopt;
}

void reportRaces(const Operation& operation, const std::deque<SharedOperation>& others) {
  if (operation.touches.empty()) return;
  // The latest rival is enough: what orders the two usually orders those before it too.
  for (auto other = others.rbegin(); other != others.rend(); ++other) {
    if (!(*other)->ran || (*other)->stream == operation.stream) continue;
    const bool isEarlier = (*other)->number < operation.number;
    const Operation& earlier = isEarlier ? **other : operation;
    const Operation& later = isEarlier ? operation : **other;
    if (later.comesAfter(earlier)) continue;
    const std::optional<Clash> clash = findClash(earlier.touches, later.touches);
    if (!clash) continue;

    const char* key = "api.stream_race_write_write";
    if (clash->first->direction == Direction::Load) key = "api.stream_race_write_read";
    if (clash->second->direction == Direction::Load) key = "api.stream_race_read_write";
    if (earlier.outlastsItsCall) key = "api.stream_race_in_flight";
    if (earlier.allocatesOrFrees || later.allocatesOrFrees) key = "api.stream_race_lifetime";
    if (earlier.isOfGraph && later.isOfGraph) key = "api.graph_race";
    const NearestAllocation place = nearestAllocation(clash->address);
    // The kernels' own lines are for a reader who does not see the host code.
    const std::string line = std::to_string(clash->second->where.line);
    const std::string otherLine = std::to_string(clash->first->where.line);
    reportFinding({.kind = FindingKind::Race,
                   .where = lineAt(later.site),
                   .other = lineAt(earlier.site),
                   .message = report::phraseOf(key, {later.name, earlier.name, place.name,
                                                     place.offset, line, otherLine})});
    return;
  }
}

}  // namespace warpbook::simulator
