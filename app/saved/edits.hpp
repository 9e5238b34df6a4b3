// The reader's own versions of the course's files, kept as plain files.
// docs/reference/saved-work.md has the layout.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/request.hpp"

namespace warpbook::saved {

inline constexpr std::size_t kLargestEdit = std::size_t{1} << 20;

// Added to an edit's name, this gives the folder of its original and its versions.
inline constexpr std::string_view kKeptEnding = ".kept";

// Where a lesson's edits are, each under its path in the course.
Path editsFolder(const Path& data, const std::string& lesson);

// The paths within that folder that were saved by Warpbook and differ from their originals.
std::vector<std::string> editsIn(const Path& folder);

// The folders of edits for lessons that are not among these. Each is given once only.
std::vector<Path> takeOrphanedEdits(const Path& data, const std::vector<std::string>& lessons);

// The same for the same texts, in every build. Empty for no edits.
std::string digestOf(const report::Edits& edits);

}  // namespace warpbook::saved
