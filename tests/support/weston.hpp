// Weston with Xwayland, as WSLg has them. Its screen fills a Desktop, through which it is worked.
#pragma once

#include "support/desktop.hpp"

namespace warpbook::testing {

// In the Desktop's pixels. `right` and `bottom` are just past the last.
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  bool operator==(const Area&) const = default;
};

class Weston {
 public:
  static constexpr Area kScreen{0, 0, 1920, 1080};

  static bool available();

  Weston(const Desktop& desktop, int scale);
  ~Weston();
  Weston(const Weston&) = delete;
  Weston& operator=(const Weston&) = delete;

  // What it gives the programs that it starts: both DISPLAY and WAYLAND_DISPLAY.
  [[nodiscard]] process::Environment environment() const;

  // What windows cover of the screen, frames included.
  [[nodiscard]] Area covered() const;

  [[nodiscard]] int darkPixelsIn(const Area& area) const;

 private:
  const Desktop& desktop_;
  Scratch folder_{Scratch::Name::Plain};
  std::unique_ptr<process::Process> process_;
  std::string display_;
};

}  // namespace warpbook::testing
