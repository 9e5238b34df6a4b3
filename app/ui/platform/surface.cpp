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

#include "ui/platform/no_display.hpp"
#include "ui/platform/title_bar.hpp"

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

struct Extent {
  int width = 0;
  int height = 0;
};

// In the units of a window's size. Wayland gives a screen's in pixels, and scales a window's.
Extent roomOnScreen() {
  Extent room{1366, 768};
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return room;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
  if (glfwGetPlatform() != GLFW_PLATFORM_WAYLAND) return room;
  float scale = 1;
  glfwGetMonitorContentScale(monitor, &scale, nullptr);
  return {room.width / static_cast<int>(scale), room.height / static_cast<int>(scale)};
}

// A small screen has no room to spare, and only the desktop knows what its bars and frames take.
bool needsWholeScreen(Extent room) { return room.height <= 800; }

// It fits beside any desktop's bars, frame included.
Extent modestSize(Extent room) { return {room.width * 4 / 5, room.height * 4 / 5}; }

// Most of the screen, in the shape that the page is designed for.
Extent fitScreen(Extent room) {
  if (needsWholeScreen(room) && glfwGetPlatform() == GLFW_PLATFORM_X11) return room;
  if (needsWholeScreen(room)) return modestSize(room);
  const int height = room.height * 9 / 10;
  return {std::min(room.width * 19 / 20, height * 16 / 9 + 1), height};
}

// Null if this display has no OpenGL for it.
GLFWwindow* createWindow(Extent size, bool maximised) {
  const Extent room = roomOnScreen();
  if (size.width == 0) size = fitScreen(room);
  glfwWindowHint(GLFW_MAXIMIZED, maximised ? GLFW_TRUE : GLFW_FALSE);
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
  GLFWwindow* window = glfwCreateWindow(size.width, size.height, "Warpbook", nullptr, nullptr);
  if (window == nullptr) return nullptr;
  glfwMakeContextCurrent(window);
  if (gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress)) == 0) return nullptr;
  // A full-HD screen at 200% has only 960 × 540.
  glfwSetWindowSizeLimits(window, std::min(1024, modestSize(room).width),
                          std::min(600, modestSize(room).height), GLFW_DONT_CARE, GLFW_DONT_CARE);
  return window;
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

// X11 comes first. WSLg and most Wayland desktops offer both, and only there does GLFW have an
// input method and the desktop's own title bar.
Surface::Surface(int width, int height) {
  std::vector<std::string> failures;
  bool connected = false;
  for (const auto& [platform, variable] : {std::pair(GLFW_PLATFORM_X11, "DISPLAY"),
                                           std::pair(GLFW_PLATFORM_WAYLAND, "WAYLAND_DISPLAY")}) {
    if (environmentVariable(variable).empty()) continue;
    glfwInitHint(GLFW_PLATFORM, platform);
    // A libdecor that lacks its plug-ins draws no frame at all. TitleBar needs none.
    glfwInitHint(GLFW_WAYLAND_LIBDECOR, GLFW_WAYLAND_DISABLE_LIBDECOR);
    if (glfwInit() == GLFW_TRUE) {
      connected = true;
      const bool maximised = width == 0 && needsWholeScreen(roomOnScreen());
      maximisesNext_ = maximised && isOnWayland();
      window_ = createWindow({width, height}, maximised && !maximisesNext_);
      if (window_ != nullptr) return;
    }
    failures.push_back(lastError());
    glfwTerminate();
  }
  if (connected) throw Problem("window.no_opengl", {join(failures, "; ")});
  throw NoDisplay("window.no_display", {failures.empty() ? "DISPLAY=\"\"" : join(failures, "; ")});
}

Surface::~Surface() {
  titleBar_.reset();
  if (shown_) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImPlot::DestroyContext();
    ImGui::DestroyContext();
  }
  glfwTerminate();
}

bool Surface::isOnWayland() const { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }

std::string Surface::description() const {
  return std::string(isOnWayland() ? "Wayland" : "X11") + ", OpenGL " +
         std::to_string(GLVersion.major) + "." + std::to_string(GLVersion.minor) + ", " +
         reinterpret_cast<const char*>(glGetString(GL_RENDERER));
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
  if (isOnWayland()) titleBar_ = std::make_unique<TitleBar>(window_, [this] { maximise(); });
}

void Surface::requestClose() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }

bool Surface::takeCloseRequest() {
  const bool asked = glfwWindowShouldClose(window_) == GLFW_TRUE;
  glfwSetWindowShouldClose(window_, GLFW_FALSE);
  return asked;
}

void Surface::setFullScreen(bool full) {
  // Mesa may give the first picture the size that the window was made with, which Wayland refuses
  // if it is larger than the screen.
  if (full == windowed_.has_value() || (isOnWayland() && !presented_)) return;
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
  // ImGui sharpens for a dense screen only the fonts that are pushed, and ours are drawn directly.
  for (ImFont* font : ImGui::GetIO().Fonts->Fonts) {
    font->CurrentRasterizerDensity = ImGui::GetIO().DisplayFramebufferScale.x;
  }
  for (const ImGuiInputEvent& event : held) {
    queue.push_back(event);
  }
}

void Surface::render() {
  if (titleBar_) titleBar_->update();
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
  presented_ = true;
  if (std::exchange(maximisesNext_, false)) glfwMaximizeWindow(window_);
}

// Weston ends a window that is larger than its maximised size, and measures it by the frame of the
// picture before. So a smaller picture comes first.
void Surface::maximise() {
  const Extent room = roomOnScreen();
  Extent now;
  glfwGetWindowSize(window_, &now.width, &now.height);
  if (now.width > room.width * 9 / 10 || now.height > room.height * 17 / 20)
    glfwSetWindowSize(window_, modestSize(room).width, modestSize(room).height);
  maximisesNext_ = true;
}

ImVec2 Surface::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_, &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

float Surface::density() const {
  // On Wayland the framebuffer carries the scale, and ImGui's units are already the design's.
  if (isOnWayland()) return 1;
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale;
}

}  // namespace warpbook::ui
