// The record by which a folder of the cache is known to be whole and up to date.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/files.hpp"

namespace warpbook::toolchain {

// What a build depended on. A relative path starts at the build's folder.
struct BuildInputs {
  std::set<Path> files;
  // By folder, the names that a tool would have taken in place of those files, had they been there.
  std::map<Path, std::set<std::string>> absent;
  bool complete = true;  // false if a tool named a file that cannot be found
};

struct BuildRecord {
  std::string revision;  // a digest of the inputs' content
  std::string bytes;
};

// Of the inputs as they are now, and of all that is in `folder / part` but for other records.
BuildRecord makeBuildRecord(const Path& folder, const Path& part, const BuildInputs& inputs);

// The revision, if these are the bytes of a record and all is still as it says.
std::optional<std::string> revisionIfIntact(const Path& folder, std::string_view bytes);

// Text that changes whenever the file is written or replaced. Empty if there is no such file.
std::string stampOf(const Path& file);

// Of any size. Empty if it cannot be read.
std::string contentOf(const Path& file);

}  // namespace warpbook::toolchain
