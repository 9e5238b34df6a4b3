// Gathers the findings of one launch: one for each mistake, however many threads make it.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "simulator/machine/block.hpp"

namespace warpbook::simulator {

FindingKind findingKindOf(FaultKind kind);

// The other party to a mistake: a call of the host's, or a thread.
struct OtherSide {
  const HostSite* hostSite = nullptr;
  std::optional<report::ThreadId> thread;
  bool saysMore = false;  // than an earlier one of the same lines, whose description it replaces
};

class Findings {
 public:
  // What tells one mistake from another. Lines are in Kernel::lines, and 0 is none.
  struct Key {
    FindingKind kind = FindingKind::ApiError;
    std::uint32_t line = 0;
    std::uint32_t otherLine = 0;
    const void* array = nullptr;
    bool isWarning = false;

    auto operator<=>(const Key&) const = default;
  };
  using Describe = std::function<report::Phrase()>;

  explicit Findings(const Kernel& kernel) : kernel_(kernel) {}

  // `describe` is called only for the first thread.
  void add(const Key& key, const Warp& warp, LaneMask lanes, const Describe& describe,
           const OtherSide& other = {});

  // In the order in which they first happened.
  [[nodiscard]] std::vector<report::Finding> all() const;

 private:
  struct Entry {
    Key key;
    report::Phrase message;
    HostSite hostSite;
    report::Culprit culprit;
    bool saysMore = false;
    std::uint64_t threads = 0;
    std::uint64_t block = 0;                 // the latest in which it happened
    std::array<LaneMask, kLanes> counted{};  // by warp, in that block
  };

  Entry& entryFor(const Key& key, const Describe& describe);

  const Kernel& kernel_;
  std::deque<Entry> entries_;
  std::map<Key, Entry*> byKey_;
  Key lastKey_;
  Entry* last_ = nullptr;
};

// What identifies an array for as long as a launch lasts.
const void* identityOf(const Array& array);

}  // namespace warpbook::simulator
