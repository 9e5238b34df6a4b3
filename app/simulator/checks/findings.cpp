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

Findings::Entry& Findings::entryFor(const Key& key, const Describe& describe) {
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
  known = &entries_.emplace_back(Entry{key, describe()});
  return *known;
}

void Findings::add(const Key& key, const Warp& warp, LaneMask lanes, const Describe& describe,
                   const OtherSide& other) {
  if (last_ == nullptr || key != lastKey_) {
    last_ = &entryFor(key, describe);
    lastKey_ = key;
  }
  const bool replaces = other.saysMore && !last_->saysMore && last_->key == key;
  if (replaces) last_->message = describe();
  if (last_->threads == 0 || replaces) {
    last_->saysMore = other.saysMore;
    last_->hostSite = other.hostSite != nullptr ? *other.hostSite : HostSite{};
    last_->culprit = culpritOf(warp, firstLane(lanes));
    last_->culprit.other = other.thread;
  }
  if (last_->block != warp.block->placement.number) {
    last_->block = warp.block->placement.number;
    last_->counted = {};
  }
  last_->threads += std::popcount(lanes & ~last_->counted[warp.index]);
  last_->counted[warp.index] |= lanes;
}

std::vector<report::Finding> Findings::all() const {
  std::vector<report::Finding> findings;
  for (const Entry& entry : entries_) {
    const Key& key = entry.key;
    const auto explainsIt = [&](const Entry& other) { return explains(other.key, key); };
    if (std::ranges::any_of(entries_, explainsIt)) continue;
    report::Finding finding{
        .kind = key.kind,
        .severity = key.isWarning ? report::Severity::Warning : report::Severity::Error,
        .where = studentsLine(kernel_, key.line),
        .message = entry.message,
        .count = entry.threads,
        .culprit = entry.culprit};
    if (kernel_.lines[key.otherLine].isStudents) finding.other = kernel_.lines[key.otherLine].where;
    if (!entry.hostSite.empty()) finding.other = lineAt(entry.hostSite);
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
