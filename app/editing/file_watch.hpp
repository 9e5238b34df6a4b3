// Hears of files that are saved in some folders. It costs nothing while none is.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "base/files.hpp"

namespace warpbook::editing {

class FileWatch {
 public:
  enum class Hears { Saves, SavesAndRemovals, AllChanges };

  // `wake` is called from another thread when takeWritten() has something new.
  explicit FileWatch(std::function<void()> wake, Hears hears = Hears::Saves);
  ~FileWatch();
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;

  // False if there is no such folder, or the system will watch no more. A folder is watched and not
  // a file, since many editors save by putting a new file in the old one's place.
  bool add(const Path& folder);
  [[nodiscard]] bool has(const Path& folder) const;

  std::set<Path> takeWritten();

 private:
  void listen();

  std::function<void()> wake_;
  Hears hears_;
  int events_;
  int ending_;
  mutable std::mutex mutex_;
  std::map<int, Path> folders_;
  std::set<Path> written_;
  std::thread thread_;
};

}  // namespace warpbook::editing
