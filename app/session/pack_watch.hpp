// Hears of any change to the files of some packs.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "editing/file_watch.hpp"

namespace warpbook::session {

class PackWatch {
 public:
  // `wake` is called from another thread when something has changed.
  PackWatch(std::vector<Path> packs, std::function<void()> wake);

  // True once for each burst of changes, when it is over. An editor's one save can be several.
  bool takeChange();
  [[nodiscard]] bool isSettling() const { return changedAt_.has_value(); }

  // False if the system would not watch them all.
  [[nodiscard]] bool isComplete() const { return complete_; }

 private:
  void watchFolders();
  void watchTree(const Path& folder, int depth);

  std::vector<Path> packs_;
  std::optional<editing::FileWatch> watch_;
  std::optional<std::chrono::steady_clock::time_point> changedAt_;
  bool complete_ = true;
};

}  // namespace warpbook::session
