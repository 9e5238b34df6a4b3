// The reader's choices that hold on every page.
#pragma once

#include <string>

namespace warpbook::session {

inline constexpr int kLeastZoom = 70;
inline constexpr int kMostZoom = 200;

struct Preferences {
  std::string language;
  bool dark = false;
  int zoomPercent = 100;
  bool careful = false;
  bool presenting = false;
  bool presentsSource = false;  // in place of the text
  bool enlargesEditor = false;
};

}  // namespace warpbook::session
