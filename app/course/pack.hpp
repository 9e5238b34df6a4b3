// A pack: an instructor's own lessons, in a folder that is laid out as the course is.
// docs/instructors/packs.md describes it.
#pragma once

#include <string>
#include <vector>

#include "base/layout.hpp"
#include "wording/strings.hpp"

namespace warpbook::course {

inline constexpr int kPackFormat = 1;

struct Pack {
  Path root;
  wording::Titles titles;  // of its chapter
};

// All throw Problem. This one returns the folder's real path, if it has lessons/ or exercises/ in
// it.
Path findPack(const Path& folder);

Pack readPack(const Path& folder);

// Those that WARPBOOK_PACKS names.
std::vector<Path> packsOfEnvironment();

// The start of an id, made from any name.
std::string stemFor(const std::string& name);

struct NewPack {
  std::string lesson;
  std::string exercise;
};

// The ids are made from the folder's name, so that two packs can be used together.
NewPack createPack(const Layout& layout, const Path& folder);

}  // namespace warpbook::course
