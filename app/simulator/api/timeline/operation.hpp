// One piece of work in a stream: a launch, a copy, a fill, a host function or an event's mark.
#pragma once

#include <cuda.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulator/types/outcome.hpp"

namespace warpbook::simulator {

// The parts of the card that work at the same time.
enum class Engine { None, Kernels, ToDevice, ToHost, WithinDevice };
inline constexpr int kEngines = 5;
inline constexpr int kWholeEngine = 1 << 16;

// What the program's Speed needs to know of a launch, a copy, a fill or a prefetch.
struct Purpose {
  report::Activity::Kind kind = report::Activity::Kind::Kernel;
  std::uint64_t bytes = 0;
  std::optional<std::size_t> digest;  // of a launch's arguments, or of a larger copy's bytes

  // Of a launch.
  report::Dimensions grid{};
  report::Dimensions block{};
  std::uint64_t sharedBytes = 0;
  bool sampled = false;
  bool usesPinnedMemory = false;
  Nanoseconds migration = 0;  // the first part of its time
  std::uint64_t migratedBytes = 0;

  // Of a copy between the host and the device.
  CUdeviceptr onHost = 0;
  CUdeviceptr onDevice = 0;
  bool pageable = false;
  bool asynchronousCall = false;
  bool changesNothing = false;
  Nanoseconds hostCost = 0;  // besides its time on the device

  // When it was queued.
  Nanoseconds leftOut = 0;  // as for ActivityLog::add
  std::uint64_t stopwatchUses = 0;
};

struct Operation;
using SharedOperation = std::shared_ptr<Operation>;  // null stands for work that is long done

struct Operation {
  static constexpr std::uint64_t kNever = UINT64_MAX;

  std::string name;       // of the kernel or the call
  report::HostSite site;  // of a launch, and of any work that is checked or has a purpose
  Engine engine = Engine::None;
  int share = kWholeEngine;
  bool runsHostCode = false;
  bool marksTime = false;  // an event that can be timed
  bool allocatesOrFrees = false;
  bool isOfGraph = false;
  bool asynchronousCopy = false;  // the call returns before any of it is done
  bool outlastsItsCall = false;   // a copy or a fill whose call looks as if it waited
  bool sharesAtomics = false;     // with the host's own
  bool signalsHost = false;       // which may then read its results before it has ended
  // Of a launch that may poll memory: whether it would now wait for the host.
  std::function<bool()> wouldWait;
  // Is given the time at which the device starts it. A launch learns its touches by running.
  std::function<Outcome(Operation& self, Nanoseconds start)> work;
  std::vector<Touch> touches;          // in order of address; only when checking
  std::vector<SharedOperation> after;  // until it has run
  CUstream stream = nullptr;
  std::optional<Purpose> purpose;  // only while the Speed is gathered

  // The timeline's own. Numbers rise in the order of submission.
  std::uint64_t number = 0;
  std::map<CUstream, std::uint64_t> follows;  // the last in each stream that it waits for
  Nanoseconds submitted = 0;
  Nanoseconds hostWorkBefore = 0;
  Nanoseconds start = 0;
  Nanoseconds end = 0;
  bool ran = false;
  bool waitsForHostCode = false;
  bool watched = false;  // for host code that races with it
  // The first operation that the host submitted while knowing that this one had finished.
  std::uint64_t knownFrom = kNever;
  std::string output;
  std::string errors;

  [[nodiscard]] bool known() const { return knownFrom != kNever; }

  // True of itself too.
  [[nodiscard]] bool comesAfter(const Operation& other) const {
    const auto last = follows.find(other.stream);
    return other.knownFrom <= number || (last != follows.end() && last->second >= other.number);
  }
};

}  // namespace warpbook::simulator
