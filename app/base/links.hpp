// Symbolic links.
#pragma once

#include "base/files.hpp"

namespace warpbook {

// The file that the path's symbolic links lead to, whether or not it exists.
inline Path followLinks(const Path& file) {
  constexpr int kMostFollowed = 40;  // as in Linux
  Path reached = file;
  for (int followed = 0; followed < kMostFollowed; ++followed) {
    std::error_code noLink;
    const Path target = read_symlink(reached, noLink);
    if (noLink) break;
    reached = reached.parent_path() / target;
  }
  return reached;
}

}  // namespace warpbook
