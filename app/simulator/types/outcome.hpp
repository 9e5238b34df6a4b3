// What comes of a launch.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/events.hpp"
#include "simulator/types/child_work.hpp"
#include "simulator/types/time.hpp"

namespace warpbook::simulator {

using report::FindingKind;

enum class FaultKind {
  OutOfBounds,
  Misaligned,
  InvalidPointer,
  UseAfterFree,
  StuckAtBarrier,
  StuckInWarp,
  Trap,
  Assert,
  Timeout,
  Unsupported,
};

// What stopped a launch. Whatever notices it throws it, and the launch catches it.
struct Fault {
  FaultKind kind = FaultKind::Trap;
  report::SourceLine where;
  report::Phrase message;
  std::uint64_t threads = 1;
  std::optional<report::Culprit> culprit;
};

inline constexpr std::size_t kMostOutputBytes = 64 << 20;

struct Outcome {
  Nanoseconds duration = 0;
  std::optional<Fault> fault;
  std::string output;                     // of printf, for stdout
  std::string errors;                     // of assert, for stderr
  std::uint64_t outputBytesLost = 0;      // beyond kMostOutputBytes
  std::optional<std::uint64_t> heapUsed;  // afterwards, if it called malloc or free
  std::vector<ChildWork> children;
  std::map<std::uint64_t, std::uint32_t> conditions;  // set by cudaGraphSetConditional

  // If LaunchSettings::explainsSpeed. The kernel's name and its place in host code are left empty.
  std::optional<report::KernelSpeed> speed;
  std::vector<report::Slowdown> slowdowns;
};

enum class Direction : std::uint8_t { Load, Store, Atomic };

// A stretch of global memory that a launch read or wrote, and one line that did so.
struct Touch {
  std::uint64_t start = 0;
  std::uint64_t bytes = 0;
  Direction direction = Direction::Load;
  report::SourceLine where;
};

struct CheckedRun {
  // Its fault is among the findings already, unless it is a timeout or something unsupported.
  Outcome outcome;
  std::vector<report::Finding> findings;
  report::Counts counts;
  // In order of address. A stretch that was both read and written is there as written.
  std::vector<Touch> footprint;
  // Of the kernel's own accesses, one that races with those of a child. It may be left empty.
  std::function<std::optional<Touch>(const ChildWork& child, const std::vector<Touch>& touches)>
      rivalOf;
};

}  // namespace warpbook::simulator
