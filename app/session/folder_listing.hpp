// What the Playground can open in a folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace warpbook::session {

inline constexpr std::size_t kMostListed = 20'000;

struct FolderListing {
  std::vector<std::string> folders;  // both sorted, and without hidden names
  std::vector<std::string> sources;
  std::string problem;    // why the folder cannot be read, in the system's words
  bool cutShort = false;  // it has more than kMostListed entries
};

FolderListing listFolder(const Path& folder);

// What someone means who types or pastes this in `folder`. It may be in quotes, begin with ~, or be
// a path of Windows.
Path typedPath(std::string text, const Path& folder);

// The same for one path, or for several that are each in quotes, as Explorer copies them.
std::vector<Path> typedPaths(const std::string& text, const Path& folder);

// C:\Users, under WSL2.
std::optional<Path> windowsUsersFolder();

}  // namespace warpbook::session
