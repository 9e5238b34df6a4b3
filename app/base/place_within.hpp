// A file's name that someone else wrote, and that must stay within a folder.
#pragma once

#include "base/files.hpp"

namespace warpbook {

// With either kind of slash. Empty if it would lead out of the folder.
inline Path placeWithin(std::string_view name) {
  const Path place = Path(replaced(name, "\\", "/")).lexically_normal();
  const bool leaves = place.empty() || place.is_absolute() || *place.begin() == "..";
  return leaves ? Path() : place;
}

}  // namespace warpbook
