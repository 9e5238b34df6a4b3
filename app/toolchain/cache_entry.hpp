// One folder of the build cache. It is valid while all that went into it, and all that it holds, is
// unchanged.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/file_lock.hpp"
#include "toolchain/build_record.hpp"

namespace warpbook::toolchain {

// Holds the folder's lock for as long as it lives. All members throw Problem.
class CacheEntry {
 public:
  // `description` is everything but the sources' content. Waits for the lock; throws Abandoned.
  CacheEntry(const Path& cache, const std::string& description,
             const std::function<bool()>& abandoned);

  [[nodiscard]] const Path& folder() const { return folder_; }

  // A digest of the inputs, if the folder is valid. A `part` is a folder within that is made later
  // than the rest, and has a record of its own.
  [[nodiscard]] std::optional<std::string> revision(const std::string& part = "") const;

  // Empties the folder and links these names into it.
  void clear(const std::map<std::string, Path>& links) const;

  // Marks it as just used, which keeps it from being pruned.
  void touch() const;

  // Makes it valid, unless an input was saved after the build `started`. Returns the revision.
  std::string markComplete(const BuildInputs& inputs = {},
                           std::filesystem::file_time_type started = {},
                           const std::string& part = "") const;

 private:
  Path folder_;
  FileLock lock_;
};

// Removes the folders of a cache that were used longest ago, until `most` are left.
void pruneCache(const Path& cache, std::size_t most);

}  // namespace warpbook::toolchain
