#include "simulator/api/checks/child_races.hpp"

#include <algorithm>
#include <set>

#include "simulator/api/calls/messages.hpp"
#include "simulator/api/checks/stream_races.hpp"
#include "simulator/api/state/pointers.hpp"

namespace warpbook::simulator {
namespace {

// Each pair is compared.
constexpr std::size_t kMostSiblingsCompared = 512;

std::uint64_t endOf(const Touch& touch) { return touch.start + touch.bytes; }

void reportRace(const char* key, std::uint64_t address, const report::SourceLine& launch,
                const report::SourceLine& other) {
  const NearestAllocation place = nearestAllocation(address);
  reportFinding({.kind = FindingKind::Race,
                 .where = launch,
                 .other = other,
                 .message = report::phraseOf(key, {place.name, place.offset})});
}

// Those that a child waits for, from `oldest` on.
std::set<std::size_t> earlierThan(std::size_t index, const std::vector<FinishedWork>& finished,
                                  std::size_t oldest) {
  std::set<std::size_t> earlier;
  for (std::vector<std::size_t> pending = finished[index].child->after; !pending.empty();) {
    const std::size_t next = pending.back();
    pending.pop_back();
    if (next >= oldest && earlier.insert(next).second)
      std::ranges::copy(finished[next].child->after, std::back_inserter(pending));
  }
  return earlier;
}

}  // namespace

void addTouches(std::vector<Touch>& all, std::vector<Touch> more) {
  if (more.empty()) return;
  std::ranges::move(all, std::back_inserter(more));
  all.clear();
  std::ranges::stable_sort(more, {}, &Touch::start);
  // Where two overlap, a store hides an atomic operation, and that hides a load.
  const auto weight = [](const Touch& touch) {
    return touch.direction == Direction::Load ? 0 : (touch.direction == Direction::Atomic ? 1 : 2);
  };
  std::array<std::uint64_t, 3> ends{};
  std::array<const Touch*, 3> open{};
  std::uint64_t at = 0;
  const auto coverUntil = [&](std::uint64_t limit) {
    for (int heaviest = 2; heaviest >= 0; --heaviest) {
      const std::uint64_t end = std::min(ends[heaviest], limit);
      if (end <= at) continue;
      if (all.empty() || endOf(all.back()) != at ||
          all.back().direction != open[heaviest]->direction)
        all.push_back({at, 0, open[heaviest]->direction, open[heaviest]->where});
      all.back().bytes += end - at;
      at = end;
    }
    at = limit;
  };
  for (const Touch& touch : more) {
    coverUntil(touch.start);
    if (endOf(touch) <= ends[weight(touch)]) continue;
    ends[weight(touch)] = endOf(touch);
    open[weight(touch)] = &touch;
  }
  coverUntil(UINT64_MAX);
}

void reportChildRaces(const CheckedRun& parent, const std::vector<FinishedWork>& finished) {
  for (std::size_t index = 0; index < finished.size(); ++index) {
    const auto& [child, touches, duration] = finished[index];
    if (child == nullptr) continue;
    if (const std::optional<Touch> rival =
            parent.rivalOf ? parent.rivalOf(*child, touches) : std::nullopt)
      return reportRace("api.child_race_parent", rival->start, child->where, rival->where);
    const std::size_t oldest = index - std::min(index, kMostSiblingsCompared);
    const std::set<std::size_t> earlier = earlierThan(index, finished, oldest);
    for (std::size_t other = oldest; other < index; ++other) {
      if (earlier.contains(other)) continue;
      if (const std::optional<Clash> clash = findClash(finished[other].touches, touches))
        return reportRace("api.child_race_sibling", clash->address, child->where,
                          finished[other].child->where);
    }
  }
}

}  // namespace warpbook::simulator
