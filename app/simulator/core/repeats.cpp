#include "simulator/core/repeats.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/platform/platform.hpp"

namespace warpbook::simulator {
namespace {

constexpr std::chrono::microseconds kShortestRemembered(500);
// Looking at memory takes about a third of this.
constexpr double kLeastNanosecondsForAByte = 0.3;
// After so many, the kernel is taken to get new data each time.
constexpr int kMostMisses = 4;
constexpr std::size_t kMostRecordsOfAKind = 8;
constexpr std::size_t kMostKinds = 1024;
constexpr std::uint64_t kMostBytesKept = 512 << 20;
constexpr std::uint64_t kMemoryForEachByteKept = 8;

// What it does depends on more than its settings and its memory. Beside a wait, the global timer
// does not count as a clock: see ignoreTimerOfWaits.
bool dependsOnPast(const Instruction& instruction) {
  const auto call = static_cast<DriverCall>(instruction.mode);
  return instruction.unit == Unit::Clock || instruction.flow == Flow::Wait ||
         (instruction.callsDriver &&
          (call == DriverCall::UsingHeap || call == DriverCall::Launching));
}

bool wentWrong(const CheckedRun& run) {
  return run.outcome.fault || std::ranges::any_of(run.findings, &report::Finding::isError);
}

}  // namespace

CheckedRun Repeats::runOrRecall(const Manner& manner, const LaunchSettings& settings,
                                const std::function<CheckedRun()>& run) {
  Key key{manner, deciding(settings)};
  const auto known = histories_.find(key);
  History* const history = known != histories_.end() ? &known->second : nullptr;
  if (history != nullptr && history->misses == kMostMisses) return run();

  Record record{.l2Before = l2_.history()};
  // A child comes after its parent, whose marks would be taken for its own.
  const auto wasReached = [&](std::uint64_t start) {
    const Allocation* const allocation = memory_.allocationNear(start);
    return allocation != nullptr && allocation->reached && allocation->reached->any != 0;
  };
  std::optional<MemoryDigest> before;
  if (history != nullptr && std::ranges::none_of(history->used, wasReached))
    before = digestOf(memory_, history->used);
  if (before) {
    for (const Record& earlier : history->records) {
      if (earlier.before != *before || earlier.l2Before != record.l2Before) continue;
      history->misses = 0;
      return recall(earlier);
    }
    ++history->misses;
  }

  const auto start = std::chrono::steady_clock::now();
  CheckedRun result = run();
  const auto took = std::chrono::steady_clock::now() - start;
  if (took < kShortestRemembered || wentWrong(result) ||
      std::ranges::any_of(manner.kernel->code, dependsOnPast))
    return result;
  std::vector<std::uint64_t> used = memory_.takeUsed();
  if (before && std::ranges::includes(history->used, used)) {
    record.before = *before;
    record.result = result;
    remember(*history, std::move(record));
  } else if (isWorthRemembering(used, took)) {
    if (histories_.size() == kMostKinds) {
      histories_.clear();
      bytesKept_ = 0;
    }
    histories_[std::move(key)].used = std::move(used);
  }
  return result;
}

bool Repeats::isWorthRemembering(const std::vector<std::uint64_t>& used,
                                 std::chrono::nanoseconds took) const {
  std::uint64_t bytes = 0;
  for (const std::uint64_t start : used) {
    bytes += memory_.near(start).bytes;
  }
  return static_cast<double>(took.count()) * platform::usableCores() >
         kLeastNanosecondsForAByte * static_cast<double>(bytes);
}

void Repeats::remember(History& history, Record record) {
  const std::optional<MemoryDigest> after = digestOf(memory_, history.used);
  if (!after || history.records.size() == kMostRecordsOfAKind) return;
  std::uint64_t bytes =
      record.result.outcome.output.size() + record.result.footprint.size() * sizeof(Touch);
  for (std::size_t index = 0; index < after->parts.size(); ++index) {
    const MemoryDigest::Part& part = after->parts[index];
    if (part == record.before.parts[index]) continue;
    // Another thread of the host may be writing beside the kernel's bytes.
    if (memory_.allocationNear(part.start)->hostVisible) return;
    record.changes.push_back({part, {}});
    bytes += part.bytes;
  }
  if (bytesKept_ + bytes > std::min(kMostBytesKept, memory_.capacity() / kMemoryForEachByteKept))
    return;
  bytesKept_ += bytes;
  for (auto& [part, values] : record.changes) {
    const std::byte* const place = part.placeIn(memory_);
    values.assign(place, place + part.bytes);
  }
  for (const std::uint64_t start : history.used) {
    if (const auto& reached = memory_.allocationNear(start)->reached)
      record.reached[start] = *reached;
  }
  record.l2After = l2_.history();
  history.records.push_back(std::move(record));
}

CheckedRun Repeats::recall(const Record& record) {
  for (const auto& [part, values] : record.changes) {
    std::memcpy(part.placeIn(memory_), values.data(), values.size());
  }
  for (const auto& [start, reached] : record.reached) {
    *memory_.allocationNear(start)->reached = reached;
  }
  l2_.setHistory(record.l2After);
  ++recalled_;
  return record.result;
}

}  // namespace warpbook::simulator
