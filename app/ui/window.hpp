// The window, as the command line sees it.
#pragma once

#include <optional>
#include <string>

#include "base/layout.hpp"
#include "base/problem.hpp"
#include "course/course.hpp"
#include "runner/remote_client.hpp"

namespace warpbook::ui {

struct WindowOptions {
  std::string lesson;    // empty reopens where the reader left off
  std::string exercise;  // of that lesson, in place of a step
  report::Values settings;
  std::string device;
  runner::RemoteClient* remote = nullptr;  // with --via; `device` is then one of its
  std::optional<Milliseconds> timeLimit;
  bool playground = false;
  report::ProgramJob program;  // for the Playground; it may have no files
  std::string language;        // empty takes the last one used, or else the locale's
  int width = 0;
  int height = 0;
  std::string screenshot;
  int step = 0;  // from 1; 0 if not given
  std::string theme;
  std::string view;
  bool careful = false;
  bool present = false;
};

class NoDisplay : public Problem {
 public:
  using Problem::Problem;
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
