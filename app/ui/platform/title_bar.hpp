// A title bar, for a Wayland desktop that leaves that to each program. There GLFW gives the window
// a blank strip, by which it can be dragged. This lays a name and three buttons over that strip.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <functional>
#include <optional>

struct GLFWwindow;
struct wl_buffer;
struct wl_compositor;
struct wl_pointer;
struct wl_registry;
struct wl_seat;
struct wl_shm;
struct wl_subcompositor;
struct wl_subsurface;
struct wl_surface;

namespace warpbook::ui {

class TitleBar {
 public:
  TitleBar(GLFWwindow* window, std::function<void()> maximise);
  ~TitleBar();
  TitleBar(const TitleBar&) = delete;
  TitleBar& operator=(const TitleBar&) = delete;

  // Within ImGui's frame. It appears with the window's next picture, if there is a strip.
  void update();

 private:
  // From the right.
  enum class Button { Close, Maximise, Minimise };

  struct Look {
    int width = 0;
    int height = 0;
    int scale = 0;
    std::optional<Button> hovered;

    bool operator==(const Look&) const = default;
  };

  void bind(std::uint32_t name, const char* interface);
  void followPointer();
  void pointAt(double x);
  void press(Button button);
  void draw(ImDrawList& canvas) const;
  void show();
  void hide();

  GLFWwindow* window_;
  std::function<void()> maximise_;
  wl_registry* registry_;
  wl_compositor* compositor_ = nullptr;
  wl_subcompositor* subcompositor_ = nullptr;
  wl_shm* sharedMemory_ = nullptr;
  wl_seat* seat_ = nullptr;
  wl_pointer* pointer_ = nullptr;
  wl_surface* surface_ = nullptr;
  wl_subsurface* subsurface_ = nullptr;
  wl_buffer* buffer_ = nullptr;
  Look shown_;
  bool hasPointer_ = false;
  std::optional<Button> hovered_;
  std::optional<Button> held_;
};

}  // namespace warpbook::ui
