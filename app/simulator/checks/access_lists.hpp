// Every access to a few chosen words. The shadow keeps two readers of a word, and a third can be
// the only one that races: when __syncwarp or a signal orders the two, and not it. So a launch in
// which that may have happened runs again, with such words chosen.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "simulator/checks/shadow.hpp"

namespace warpbook::simulator {

class AccessLists {
 public:
  static constexpr std::uint64_t kWordBytes = 4;

  // Calls `compare` with each earlier access that conflicts with this one.
  template <class Compare>
  void add(const std::set<std::uint64_t>& chosen, std::uint64_t address, std::uint32_t bytes,
           AccessRecord own, const Compare& compare) {
    for (auto word = chosen.lower_bound(address / kWordBytes * kWordBytes);
         word != chosen.end() && *word < address + bytes; ++word) {
      const auto overlaps = [&](const Entry& entry) {
        return entry.address < address + bytes && address < entry.address + entry.bytes;
      };
      for (auto& [act, entries] : lists_[*word]) {
        if (!conflict(act, own.act())) continue;
        for (const Entry& entry : entries) {
          if (overlaps(entry)) compare(entry.record);
        }
        // From here on the shadow's record of this store stands for them.
        if (own.act() == Act::Write) std::erase_if(entries, overlaps);
      }
      if (own.act() == Act::Write) continue;
      std::vector<Entry>& alike = lists_[*word][own.act()];
      if (alike.size() < kMostRecords) alike.push_back({own, address, bytes});
    }
  }

 private:
  // Of one kind to one word, between two stores. It bounds the work for each later access.
  static constexpr std::size_t kMostRecords = 1 << 12;

  struct Entry {
    AccessRecord record;
    std::uint64_t address = 0;
    std::uint32_t bytes = 0;
  };

  std::unordered_map<std::uint64_t, std::map<Act, std::vector<Entry>>> lists_;
};

}  // namespace warpbook::simulator
