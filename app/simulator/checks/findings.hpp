// Gathers the findings of one launch: one for each mistake, however many threads make it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "simulator/checks/starting_over.hpp"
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

  Findings(const Kernel& kernel, Spread& ofLaunch) : spread(ofLaunch), kernel_(kernel) {}

  // `describe` is called only for the first thread.
  void add(const Key& key, const Warp& warp, LaneMask lanes, const Describe& describe,
           const OtherSide& other = {});

  // Takes over those of the same launch on another core.
  void absorb(Findings& other);
  // In the order in which they first happen on one core.
  [[nodiscard]] std::vector<report::Finding> all();

  Spread& spread;

 private:
  struct Description {
    report::Phrase message;
    HostSite hostSite;
    report::Culprit culprit;
  };

  // One mistake, in one block that ran without a pause.
  struct Sighting {
    Key key;
    bool saysMore = false;
    std::uint64_t rank = 0;
    std::uint64_t block = 0;
    std::vector<LaneMask> lanes;               // by warp
    std::unique_ptr<Description> description;  // the first time that this core sees it
  };

  struct Entry {
    Key key;
    Description description;
    bool saysMore = false;
    std::uint64_t threads = 0;
    std::uint64_t block = 0;                 // the latest in which it happened
    std::array<LaneMask, kLanes> counted{};  // by warp, in that block
  };

  Entry& entryFor(const Key& key);
  void gatherSightings();

  const Kernel& kernel_;
  std::deque<Entry> entries_;
  std::map<Key, Entry*> byKey_;
  std::vector<Sighting> sightings_;  // that are not yet among the entries
  std::set<std::pair<Key, bool>> described_;
};

// What identifies an array for as long as a launch lasts.
const void* identityOf(const Array& array);

}  // namespace warpbook::simulator
