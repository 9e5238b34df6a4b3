// The window, as the command line sees it.
#pragma once

#include <optional>
#include <string>

#include "base/layout.hpp"
#include "course/course.hpp"
#include "runner/remote_client.hpp"
#include "session/options.hpp"
#include "ui/platform/no_display.hpp"

namespace warpbook::ui {

struct WindowOptions {
  session::Options start;
  runner::RemoteClient* remote = nullptr;  // with --via
  std::optional<Milliseconds> timeLimit;
  int width = 0;
  int height = 0;
  std::string screenshot;
};

// Returns when the window is closed. Throws NoDisplay and Problem.
void runWindow(const Layout& layout, const course::Course& course, const WindowOptions& options);

struct MissingGlyph {
  Path file;
  int line = 0;
  std::string character;
};

// Each file's first character that the window could not draw. It needs no display. Throws Problem.
std::vector<MissingGlyph> findMissingGlyphs(const Layout& layout, const std::vector<Path>& files);

struct Display {
  std::string description;
  bool hasInputMethods = true;
};

// For `warpbook doctor`. Both throw Problem.
Display findDisplay();
void checkFonts(const Layout& layout);

}  // namespace warpbook::ui
