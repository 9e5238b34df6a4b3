#include "xray/tapes.hpp"

#include <algorithm>
#include <set>

#include "xray/cells.hpp"

namespace warpbook::xray {
namespace {

// Requests share a tape while it stays short enough to show its values.
constexpr std::int64_t kMostSharedCells = 40;
// Beyond this, the unused cells are squeezed.
constexpr std::int64_t kMostUnbrokenCells = 64;

using Cells = std::set<std::int64_t>;

Cells cellsOf(const Replay& replay, const Trace::Request& request) {
  const Trace::Array& array = replay.trace().arrays[request.array];
  Cells cells;
  for (const Touch& touch : replay.touchesOf(request)) {
    const std::int64_t last = cellAt(array, touch.offset + request.bytes - 1);
    for (std::int64_t cell = cellAt(array, touch.offset); cell <= last; ++cell) {
      cells.insert(cell);
    }
  }
  return cells;
}

bool belongTogether(const Cells& first, const Cells& second) {
  const auto [low, high] =
      std::minmax({*first.begin(), *first.rbegin(), *second.begin(), *second.rbegin()});
  const bool overlap = *first.begin() <= *second.rbegin() && *second.begin() <= *first.rbegin();
  return overlap || high - low < kMostSharedCells;
}

std::vector<Tape::Column> columnsOf(const Cells& used, std::int64_t count) {
  std::vector<Tape::Column> columns;
  std::int64_t first = *used.begin();
  std::int64_t last = *used.rbegin();
  if (last - first >= kMostUnbrokenCells) {
    for (const std::int64_t cell : used) {
      const std::int64_t next = columns.empty() ? cell : columns.back().cell + 1;
      if (cell > next) columns.push_back({next, cell - next});
      columns.push_back({cell});
    }
    return columns;
  }
  // Neighbours fill it up to a warp's width, from a round index if that has room for all.
  const std::int64_t round = first / kLanes * kLanes;
  if (first >= 0 && last < round + kLanes) first = round;
  last = std::max(last, std::min(first + kLanes, count) - 1);
  for (std::int64_t cell = first; cell <= last; ++cell) {
    columns.push_back({cell});
  }
  return columns;
}

}  // namespace

Tapes tapesOf(const Replay& replay, std::uint32_t warp, Way way) {
  const Trace& trace = replay.trace();
  const auto isWanted = [&](const Trace::Request& request) {
    return request.warp == warp && request.act != Trace::Act::Outside &&
           (request.act == Trace::Act::Read) == (way == Way::Read);
  };
  const auto now = trace.requests.begin() + trace.steps[replay.step()].requestsEnd;
  const auto latest = std::find_if(std::reverse_iterator(now), trace.requests.rend(), isWanted);
  const auto nearest = latest != trace.requests.rend()
                           ? latest.base() - 1
                           : std::find_if(now, trace.requests.end(), isWanted);
  if (nearest == trace.requests.end()) return {};

  Tapes result{.isNow = nearest->step == replay.step()};
  std::vector<Cells> used;
  for (const Trace::Request& request : replay.requestsAt(nearest->step)) {
    if (!isWanted(request)) continue;
    Cells cells = cellsOf(replay, request);
    std::size_t index = 0;
    while (index < used.size() && !(result.tapes[index].array == request.array &&
                                    (request.isStray || belongTogether(used[index], cells)))) {
      ++index;
    }
    if (index == used.size()) {
      result.tapes.push_back({request.array});
      used.emplace_back();
    }
    result.tapes[index].requests.push_back(&request);
    used[index].merge(cells);
  }
  for (std::size_t index = 0; index < used.size(); ++index) {
    Tape& tape = result.tapes[index];
    tape.columns = columnsOf(used[index], cellCount(trace.arrays[tape.array]));
  }
  return result;
}

}  // namespace warpbook::xray
