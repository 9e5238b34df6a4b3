// Answers kept on disk by their questions. The folder has a fixed number of files, and a new answer
// takes the place of an old one, so nothing has to prune it. Any number of processes may share it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace warpbook {

// Neither member throws: a cache that cannot be used is only slow.
class SlotCache {
 public:
  explicit SlotCache(Path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::optional<std::string> find(std::string_view question) const;
  void store(std::string_view question, std::string_view answer) const;

 private:
  [[nodiscard]] Path slotOf(std::string_view question) const;

  Path folder_;
};

}  // namespace warpbook
