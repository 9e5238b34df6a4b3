#include "support/weston.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

namespace warpbook::testing {
namespace {

// The wallpaper is pure green, which a shadow only darkens.
constexpr unsigned long kRedAndBlue = 0xff00ff;

void forEachPixel(const std::string& name, const Area& area,
                  const std::function<void(int, int, unsigned long)>& visit) {
  Display* display = XOpenDisplay(name.c_str());
  if (display == nullptr) throw std::runtime_error("cannot open " + name);
  XImage* image = XGetImage(display, DefaultRootWindow(display), area.left, area.top, area.width(),
                            area.height(), AllPlanes, ZPixmap);
  for (int y = 0; y < area.height(); ++y) {
    for (int x = 0; x < area.width(); ++x) {
      visit(area.left + x, area.top + y, XGetPixel(image, x, y));
    }
  }
  XDestroyImage(image);
  XCloseDisplay(display);
}

}  // namespace

bool Weston::available() {
  return process::findProgram("weston") && process::findProgram("Xwayland");
}

Weston::Weston(const Desktop& desktop, int scale) : desktop_(desktop) {
  if (!available())
    throw std::runtime_error("Weston and Xwayland are needed; scripts/test installs them");
  permissions(folder_.path(), std::filesystem::perms::owner_all);
  const Path settings = folder_.write("weston.ini",
                                      "[shell]\nbackground-color=0xff00ff00\npanel-position=none\n"
                                      "startup-animation=none\nclose-animation=none\n");
  process_ = std::make_unique<process::Process>(process::Command{
      .arguments = {*process::findProgram("weston"), "--backend=x11-backend.so", "--use-pixman",
                    "--xwayland", "--socket=wayland-test", "--idle-time=0",
                    "--config=" + settings.string(), "--scale=" + std::to_string(scale),
                    "--width=" + std::to_string(kScreen.width() / scale),
                    "--height=" + std::to_string(kScreen.height() / scale)},
      .environment = {{"DISPLAY", desktop.display()}, {"XDG_RUNTIME_DIR", folder_.path()}}});
  constexpr std::string_view kListening = "listening on display ";
  std::string log;
  const auto endOfLine = [&] { return log.find('\n', log.find(kListening)); };
  eventually([&] {
    log += process_->read(Milliseconds(10)).output;
    return endOfLine() != std::string::npos || process_->exitStatus();
  });
  if (endOfLine() == std::string::npos) throw std::runtime_error("Weston did not start:\n" + log);
  const std::size_t start = log.find(kListening) + kListening.size();
  display_ = log.substr(start, endOfLine() - start);
  eventually([&] {
    bool papered = false;
    forEachPixel(desktop.display(), {0, 0, 1, 1}, [&](int, int, unsigned long colour) {
      papered = (colour & 0xffffff) == 0x00ff00;
    });
    return papered;
  });
}

// Asked to end, it removes Xwayland's socket and lock.
Weston::~Weston() {
  if (!process_->exitStatus()) kill(process_->id(), SIGTERM);
  eventually([&] { return process_->exitStatus().has_value(); });
}

process::Environment Weston::environment() const {
  return {{"DISPLAY", display_},
          {"WAYLAND_DISPLAY", "wayland-test"},
          {"XDG_RUNTIME_DIR", folder_.path()}};
}

Area Weston::covered() const {
  std::vector<int> inColumn(kScreen.width());
  std::vector<int> inRow(kScreen.height());
  forEachPixel(desktop_.display(), kScreen, [&](int x, int y, unsigned long colour) {
    if ((colour & kRedAndBlue) == 0) return;
    ++inColumn[x];
    ++inRow[y];
  });
  // The pointer's arrow is part of the picture, but is never this large.
  const auto hasWindow = [](int pixels) { return pixels > 200; };
  const auto first = [&](const std::vector<int>& counts) {
    return static_cast<int>(std::ranges::find_if(counts, hasWindow) - counts.begin());
  };
  const auto end = [&](const std::vector<int>& counts) {
    return static_cast<int>(counts.rend() -
                            std::find_if(counts.rbegin(), counts.rend(), hasWindow));
  };
  return {first(inColumn), first(inRow), end(inColumn), end(inRow)};
}

int Weston::darkPixelsIn(const Area& area) const {
  int count = 0;
  forEachPixel(desktop_.display(), area,
               [&](int, int, unsigned long colour) { count += (colour & 0x808080) == 0 ? 1 : 0; });
  return count;
}

}  // namespace warpbook::testing
