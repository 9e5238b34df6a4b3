#include "simulator/checks/findings.hpp"

#include <algorithm>

namespace warpbook::simulator {
namespace {

// An array that is too short, or a barrier that is missing, shows on every line that uses it.
constexpr int kMostForAnArray = 3;

bool shareALine(const Findings::Key& left, const Findings::Key& right) {
  const auto isInRight = [&](std::uint32_t line) {
    return line != 0 && (line == right.line || line == right.otherLine);
  };
  return isInRight(left.line) || isInRight(left.otherLine);
}

bool explains(const Findings::Key& cause, const Findings::Key& effect) {
  // What is read by mistake is zero or garbage, and so is what printf reads in the wrong place.
  const bool isUnwritten = effect.kind == FindingKind::UninitializedRead;
  if (cause.kind == FindingKind::OutOfBounds && effect.kind == FindingKind::DivisionByZero)
    return true;
  if (cause.kind == FindingKind::UseAfterFree && isUnwritten) return cause.line == effect.line;
  if (cause.kind == FindingKind::PrintfFormat && isUnwritten) return cause.line == effect.line;
  if (cause.kind == FindingKind::OutOfBounds && effect.kind == FindingKind::Race &&
      effect.isWarning)
    return cause.array == effect.array && cause.line == effect.line;
  // A read that races with the first write finds nothing written only if it happens to run first.
  if (cause.kind != FindingKind::Race || cause.isWarning) return false;
  if (effect.kind == FindingKind::Race) return effect.isWarning && shareALine(cause, effect);
  return isUnwritten && effect.array == cause.array && shareALine({.line = effect.line}, cause);
}

}  // namespace

FindingKind findingKindOf(FaultKind kind) {
  switch (kind) {
    case FaultKind::OutOfBounds:
      return FindingKind::OutOfBounds;
    case FaultKind::Misaligned:
      return FindingKind::Misaligned;
    case FaultKind::InvalidPointer:
      return FindingKind::InvalidPointer;
    case FaultKind::UseAfterFree:
      return FindingKind::UseAfterFree;
    case FaultKind::StuckAtBarrier:
      return FindingKind::BarrierDivergence;
    case FaultKind::StuckInWarp:
      return FindingKind::WarpMask;
    case FaultKind::Timeout:
      return FindingKind::EndlessLoop;
    default:
      return FindingKind::Assert;
  }
}

const void* identityOf(const Array& array) {
  if (array.allocation != nullptr) return array.allocation;
  // Each block that is set aside has its own list of shared arrays, but all have the same offsets.
  if (array.space == Space::Shared) return reinterpret_cast<const void*>(array.start + 1);
  return array.slot;
}

Findings::Entry& Findings::entryFor(const Key& key) {
  Entry*& known = byKey_[key];
  if (known != nullptr) return *known;
  int forThisArray = 0;
  for (Entry& entry : entries_) {
    if (entry.key.kind != key.kind || entry.key.isWarning != key.isWarning) continue;
    const bool sameArray = key.array != nullptr && entry.key.array == key.array;
    if (sameArray) ++forThisArray;
    const bool sameLines =
        std::minmax(entry.key.line, entry.key.otherLine) == std::minmax(key.line, key.otherLine);
    if (sameLines || forThisArray == kMostForAnArray || (sameArray && shareALine(key, entry.key))) {
      known = &entry;
      return entry;
    }
  }
  known = &entries_.emplace_back(Entry{key});
  return *known;
}

void Findings::add(const Key& key, const Warp& warp, LaneMask lanes, const Describe& describe,
                   const OtherSide& other) {
  const Block& block = *warp.block;
  const auto isOfThisRun = [&](const Sighting& sighting) {
    return sighting.rank == block.rank && sighting.block == block.placement.number;
  };
  auto known = sightings_.rbegin();
  for (; known != sightings_.rend() && isOfThisRun(*known); ++known) {
    if (known->key != key || known->saysMore != other.saysMore) continue;
    known->lanes[warp.index] |= lanes;
    return;
  }
  if (known != sightings_.rend() && !spread.isSpread()) gatherSightings();
  Sighting sighting{key, other.saysMore, block.rank, block.placement.number,
                    std::vector<LaneMask>(block.warps.size())};
  sighting.lanes[warp.index] = lanes;
  if (described_.emplace(key, other.saysMore).second) {
    sighting.description = std::make_unique<Description>(
        describe(), other.hostSite != nullptr ? *other.hostSite : HostSite{},
        culpritOf(warp, firstLane(lanes)));
    sighting.description->culprit.other = other.thread;
  }
  sightings_.push_back(std::move(sighting));
}

void Findings::absorb(Findings& other) {
  std::ranges::move(other.sightings_, std::back_inserter(sightings_));
  other.sightings_.clear();
}

void Findings::gatherSightings() {
  std::ranges::stable_sort(sightings_, {}, &Sighting::rank);
  for (Sighting& sighting : sightings_) {
    Entry& entry = entryFor(sighting.key);
    const bool replaces = sighting.saysMore && !entry.saysMore && entry.key == sighting.key;
    if (sighting.description && (entry.threads == 0 || replaces)) {
      entry.saysMore = sighting.saysMore;
      entry.description = std::move(*sighting.description);
    }
    if (std::exchange(entry.block, sighting.block) != sighting.block) entry.counted = {};
    for (std::size_t warp = 0; warp < sighting.lanes.size(); ++warp) {
      entry.threads += std::popcount(sighting.lanes[warp] & ~entry.counted[warp]);
      entry.counted[warp] |= sighting.lanes[warp];
    }
  }
  sightings_.clear();
}

std::vector<report::Finding> Findings::all() {
  gatherSightings();
  std::vector<report::Finding> findings;
  for (const Entry& entry : entries_) {
    const Key& key = entry.key;
    const auto explainsIt = [&](const Entry& other) { return explains(other.key, key); };
    if (std::ranges::any_of(entries_, explainsIt)) continue;
    report::Finding finding{
        .kind = key.kind,
        .severity = key.isWarning ? report::Severity::Warning : report::Severity::Error,
        .where = studentsLine(kernel_, key.line),
        .message = entry.description.message,
        .count = entry.threads,
        .culprit = entry.description.culprit};
    if (kernel_.lines[key.otherLine].isStudents) finding.other = kernel_.lines[key.otherLine].where;
    if (!entry.description.hostSite.empty()) finding.other = lineAt(entry.description.hostSite);
    // A missing guard makes threads collide too, and the stray index says more.
    const auto follows = [&](const report::Finding& other) {
      return key.kind == FindingKind::OutOfBounds && other.kind == FindingKind::Race &&
             other.where == finding.where;
    };
    const auto place = std::ranges::find_if(findings, follows);
    findings.insert(place, std::move(finding));
  }
  return findings;
}

}  // namespace warpbook::simulator
