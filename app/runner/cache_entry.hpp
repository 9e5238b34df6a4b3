// One folder of the build cache. It is valid while every file that went into it is unchanged.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/file_lock.hpp"

namespace warpbook::runner {

// Holds the folder's lock for as long as it lives. All members throw Problem.
class CacheEntry {
 public:
  // `description` is everything but the sources' content. Waits for the lock; throws Abandoned.
  CacheEntry(const Path& cache, const std::string& description,
             const std::function<bool()>& abandoned);

  [[nodiscard]] const Path& folder() const { return folder_; }

  // A digest of the sources, if the folder is complete and they are what they were.
  [[nodiscard]] std::optional<std::string> revision() const;

  // Empties the folder and links these names into it.
  void clear(const std::map<std::string, Path>& links) const;

  // Marks it as just used, which keeps it from being pruned.
  void touch() const;

  // Records the sources that the compiler listed in the folder's *.d files, unless one was saved
  // after the build `started`. Returns the revision.
  [[nodiscard]] std::string seal(std::filesystem::file_time_type started) const;

 private:
  [[nodiscard]] std::string digestOf(const std::vector<std::string>& sources) const;

  Path folder_;
  FileLock lock_;
};

// Removes the folders of a cache that were used longest ago, until `most` are left.
void pruneCache(const Path& cache, std::size_t most);

}  // namespace warpbook::runner
