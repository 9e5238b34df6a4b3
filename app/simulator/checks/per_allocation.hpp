// What a check keeps for each allocation, in common for all the cores that run a launch.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace warpbook::simulator {

// Each core has a copy of its own, and all copies show the same entries.
template <class Entry>
class PerAllocation {
 public:
  // A new entry is made from the arguments.
  template <class... Arguments>
  Entry& at(std::uint64_t start, const Arguments&... arguments) {
    for (const auto& [known, entry] : recent_) {
      if (known == start) return *entry;
    }
    const std::scoped_lock lock(common_->mutex);
    Entry& entry = common_->entries.try_emplace(start, arguments...).first->second;
    recent_[next_++ % recent_.size()] = {start, &entry};
    return entry;
  }

  // Once the launch has ended.
  [[nodiscard]] const std::map<std::uint64_t, Entry>& all() const { return common_->entries; }

 private:
  struct Common {
    std::mutex mutex;
    std::map<std::uint64_t, Entry> entries;
  };

  std::shared_ptr<Common> common_ = std::make_shared<Common>();
  std::array<std::pair<std::uint64_t, Entry*>, 8> recent_{};
  std::size_t next_ = 0;
};

}  // namespace warpbook::simulator
