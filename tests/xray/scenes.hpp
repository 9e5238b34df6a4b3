// The program of scenes.cu, for the tests of the X-ray and of its window.
#pragma once

#include <stdexcept>

#include "base/files.hpp"

namespace warpbook::testing {

inline Path scenesFile() { return Path(WARPBOOK_SOURCE) / "tests/xray/scenes.cu"; }

// The line that ends with this comment.
inline int lineOfScene(const std::string& comment) {
  int number = 0;
  for (const std::string& line : split(readText(scenesFile()), '\n')) {
    ++number;
    if (line.ends_with("// " + comment)) return number;
  }
  throw std::runtime_error("no line ends with // " + comment);
}

}  // namespace warpbook::testing
