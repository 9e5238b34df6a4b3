#include "ui/platform/surface.hpp"

#include <GLFW/glfw3.h>
#include <glad/glad.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <implot.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "ui/window.hpp"

namespace warpbook::ui {
namespace {

// ImGui would take a key's press and Ctrl's release in one frame, and so see the key alone. A quick
// hand does that where frames are slow. Returns the events from that release on.
std::vector<ImGuiInputEvent> holdBackModifiers(ImVector<ImGuiInputEvent>& queue) {
  const auto presses = [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key && event.Key.Down &&
           ImGui::IsNamedKey(event.Key.Key) && !ImGui::IsLRModKey(event.Key.Key);
  };
  const auto releasesModifier = [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key && !event.Key.Down &&
           (event.Key.Key & ImGuiMod_Mask_) != 0;
  };
  auto* const release =
      std::find_if(std::ranges::find_if(queue, presses), queue.end(), releasesModifier);
  std::vector<ImGuiInputEvent> held(release, queue.end());
  queue.shrink(static_cast<int>(release - queue.begin()));
  return held;
}

std::string lastError() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "GLFW";
}

// Most of the screen, in the shape that the page is designed for.
void fitScreen(int& width, int& height) {
  int screenWidth = 1366;
  int screenHeight = 768;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screenWidth, &screenHeight);
  }
  height = screenHeight <= 800 ? screenHeight : screenHeight * 9 / 10;
  width = std::min(screenWidth, height * 16 / 9 + 1);
}

GLFWmonitor* monitorAt(int x, int y) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (int index = 0; index < count; ++index) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(monitors[index], &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(monitors[index]);
    if (mode != nullptr && x >= left && x < left + mode->width && y >= top &&
        y < top + mode->height)
      return monitors[index];
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

Surface::Surface(int width, int height) {
  if (environmentVariable("DISPLAY").empty() && environmentVariable("WAYLAND_DISPLAY").empty()) {
    throw NoDisplay("window.no_display", {"DISPLAY=\"\""});
  }
  // Looking for a Wayland display that is not there prints an error.
  if (environmentVariable("WAYLAND_DISPLAY").empty())
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) throw NoDisplay("window.no_display", {lastError()});
  if (width == 0) fitScreen(width, height);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // the projector stays on while notes are read
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "warpbook");
  // By these names a desktop finds the window's entry, and so its icon.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "warpbook");
  window_ = glfwCreateWindow(width, height, "Warpbook", nullptr, nullptr);
  if (window_ != nullptr) glfwMakeContextCurrent(window_);
  if (window_ == nullptr ||
      gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0) {
    const std::string why = lastError();
    glfwTerminate();
    throw Problem("window.no_opengl", {why});
  }
  glfwSetWindowSizeLimits(window_, 1024, 600, GLFW_DONT_CARE, GLFW_DONT_CARE);
}

Surface::~Surface() {
  if (shown_) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
  }
  glfwTerminate();
}

std::string Surface::description() const {
  return "OpenGL " + std::to_string(GLVersion.major) + "." + std::to_string(GLVersion.minor) +
         ", " + reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void Surface::show() {
  ImGui::CreateContext();
  ImPlot::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigInputTextCursorBlink = false;  // it would need frames while nothing happens
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  glfwSetWindowUserPointer(window_, this);
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    static_cast<Surface*>(glfwGetWindowUserPointer(window))->dropped_.assign(paths, paths + count);
  });
  shown_ = true;
  glfwSwapInterval(1);
  glfwShowWindow(window_);
}

bool Surface::takeCloseRequest() {
  const bool asked = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return asked;
}

void Surface::setFullScreen(bool full) {
  if (full == windowed_.has_value()) return;
  if (!full) {
    const auto [x, y, width, height] = *std::exchange(windowed_, std::nullopt);
    glfwSetWindowMonitor(window_, nullptr, x, y, width, height, GLFW_DONT_CARE);
    return;
  }
  auto& [x, y, width, height] = windowed_.emplace();
  glfwGetWindowPos(window_, &x, &y);
  glfwGetWindowSize(window_, &width, &height);
  GLFWmonitor* monitor = monitorAt(x + width / 2, y + height / 2);
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode != nullptr)
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Surface::waitForEvents(std::optional<double> seconds) {
  if (!seconds) {
    glfwWaitEvents();
  } else if (*seconds > 0) {
    glfwWaitEventsTimeout(*seconds);
  } else {
    glfwPollEvents();
  }
}

std::vector<Path> Surface::takeDropped() { return std::exchange(dropped_, {}); }

void Surface::wake() { glfwPostEmptyEvent(); }

void Surface::beginFrame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  const std::vector<ImGuiInputEvent> held = holdBackModifiers(queue);
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : held) {
    queue.push_back(event);
  }
}

void Surface::render() {
  ImGui::Render();
  // Clearing is much quicker than drawing a rectangle where OpenGL is done in software.
  const ImVec4 backdrop = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Surface::present() {
  glfwSwapBuffers(window_);
  glFinish();  // frames queued in the driver would put the picture behind the slider
}

ImVec2 Surface::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_, &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

float Surface::density() const {
  // On Wayland the framebuffer carries the scale, and ImGui's units are already the design's.
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) return 1;
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale;
}

}  // namespace warpbook::ui
