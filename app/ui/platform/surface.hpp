// The system's window with its OpenGL context. All of GLFW is used here and in its title bar.
#pragma once

#include <imgui.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

struct GLFWwindow;

namespace warpbook::ui {

class TitleBar;

class Surface {
 public:
  // A size of 0 fits the screen. It stays hidden until show(). Throws NoDisplay and Problem.
  Surface(int width, int height);
  ~Surface();
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;

  [[nodiscard]] bool isOnWayland() const;

  // Such as "X11, OpenGL 4.5, llvmpipe".
  [[nodiscard]] std::string description() const;

  // Shows the window and gives it an ImGui context.
  void show();

  void requestClose();

  // Whether the user has asked to close it since this was last asked.
  bool takeCloseRequest();

  // On the monitor that shows the window's middle, which may be the projector.
  void setFullScreen(bool full);

  // Sleeps until there is input, a wake(), or the time is up.
  void waitForEvents(std::optional<double> seconds);

  // The files that were dropped on the window since this was last asked.
  std::vector<Path> takeDropped();

  // May be called from any thread.
  static void wake();

  void beginFrame();
  void render();
  void present();

  // In ImGui's units.
  [[nodiscard]] ImVec2 size() const;

  // ImGui's units for each unit of the design, by the screen's density.
  [[nodiscard]] float density() const;

 private:
  void maximise();

  GLFWwindow* window_ = nullptr;
  std::unique_ptr<TitleBar> titleBar_;
  bool maximisesNext_ = false;  // after the next picture
  bool shown_ = false;
  bool presented_ = false;
  std::vector<Path> dropped_;
  std::optional<std::array<int, 4>> windowed_;  // x, y, width and height to go back to
};

}  // namespace warpbook::ui
