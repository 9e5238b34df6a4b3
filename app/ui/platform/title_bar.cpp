#include "ui/platform/title_bar.hpp"

#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <glad/glad.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <linux/input-event-codes.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "base/memory_file.hpp"
#include "ui/draw/theme.hpp"

namespace warpbook::ui {
namespace {

constexpr int kTitleButtonWidth = 36;
constexpr int kTitleButtons = 3;
constexpr ImU32 kFrameGrey = IM_COL32(224, 224, 224, 255);  // as GLFW's borders are
constexpr ImU32 kHoveredGrey = IM_COL32(196, 196, 196, 255);
constexpr ImU32 kTitleInk = IM_COL32(32, 32, 32, 255);

// In Wayland's order of colours, with the bottom row first.
std::string pixelsOf(ImDrawList& canvas, int width, int height, int scale) {
  ImDrawData data;
  data.Valid = true;
  data.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  data.FramebufferScale = {static_cast<float>(scale), static_cast<float>(scale)};
  data.Textures = &ImGui::GetIO().Fonts->TexList;
  data.AddDrawList(&canvas);

  GLuint picture = 0;
  GLuint target = 0;
  glGenRenderbuffers(1, &picture);
  glBindRenderbuffer(GL_RENDERBUFFER, picture);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width * scale, height * scale);
  glGenFramebuffers(1, &target);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture);
  ImGui_ImplOpenGL3_RenderDrawData(&data);
  std::string pixels(std::size_t{4} * width * scale * height * scale, '\0');
  glReadPixels(0, 0, width * scale, height * scale, GL_BGRA, GL_UNSIGNED_BYTE, pixels.data());
  glDeleteFramebuffers(1, &target);
  glDeleteRenderbuffers(1, &picture);
  return pixels;
}

}  // namespace

TitleBar::TitleBar(GLFWwindow* window, std::function<void()> maximise)
    : window_(window),
      maximise_(std::move(maximise)),
      registry_(wl_display_get_registry(glfwGetWaylandDisplay())) {
  static constexpr wl_registry_listener kListener{
      .global = [](void* self, wl_registry*, std::uint32_t name, const char* interface,
                   std::uint32_t) { static_cast<TitleBar*>(self)->bind(name, interface); },
      .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
  wl_registry_add_listener(registry_, &kListener, this);
  wl_display_roundtrip(glfwGetWaylandDisplay());
}

TitleBar::~TitleBar() {
  hide();
  if (pointer_ != nullptr) wl_pointer_destroy(pointer_);
  if (seat_ != nullptr) wl_seat_destroy(seat_);
  if (sharedMemory_ != nullptr) wl_shm_destroy(sharedMemory_);
  if (subcompositor_ != nullptr) wl_subcompositor_destroy(subcompositor_);
  if (compositor_ != nullptr) wl_compositor_destroy(compositor_);
  wl_registry_destroy(registry_);
}

void TitleBar::bind(std::uint32_t name, const char* interface) {
  const auto take = [&]<class Global>(Global*& global, const wl_interface& kind, int version) {
    if (global != nullptr || std::string_view(interface) != kind.name) return false;
    global = static_cast<Global*>(wl_registry_bind(registry_, name, &kind, version));
    return true;
  };
  take(compositor_, wl_compositor_interface, WL_SURFACE_SET_BUFFER_SCALE_SINCE_VERSION);
  take(subcompositor_, wl_subcompositor_interface, 1);
  take(sharedMemory_, wl_shm_interface, 1);
  static constexpr wl_seat_listener kListener{
      .capabilities = [](void* self, wl_seat*, std::uint32_t has) {
        if ((has & WL_SEAT_CAPABILITY_POINTER) != 0) static_cast<TitleBar*>(self)->followPointer();
      }};
  if (take(seat_, wl_seat_interface, 1)) wl_seat_add_listener(seat_, &kListener, this);
}

// This pointer also hears of GLFW's surfaces, and GLFW's of this one. Each ignores the other's.
void TitleBar::followPointer() {
  static constexpr wl_pointer_listener kListener{
      .enter =
          [](void* self, wl_pointer*, std::uint32_t, wl_surface* surface, wl_fixed_t x,
             wl_fixed_t) {
            auto& bar = *static_cast<TitleBar*>(self);
            bar.hasPointer_ = surface != nullptr && surface == bar.surface_;
            bar.pointAt(wl_fixed_to_double(x));
          },
      .leave =
          [](void* self, wl_pointer*, std::uint32_t, wl_surface*) {
            auto& bar = *static_cast<TitleBar*>(self);
            bar.hasPointer_ = false;
            bar.hovered_ = bar.held_ = std::nullopt;
          },
      .motion = [](void* self, wl_pointer*, std::uint32_t, wl_fixed_t x,
                   wl_fixed_t) { static_cast<TitleBar*>(self)->pointAt(wl_fixed_to_double(x)); },
      .button =
          [](void* self, wl_pointer*, std::uint32_t, std::uint32_t, std::uint32_t button,
             std::uint32_t state) {
            auto& bar = *static_cast<TitleBar*>(self);
            if (button != BTN_LEFT) return;
            const bool down = state == WL_POINTER_BUTTON_STATE_PRESSED;
            const auto held = std::exchange(bar.held_, down ? bar.hovered_ : std::nullopt);
            if (!down && held && held == bar.hovered_) bar.press(*held);
          },
      .axis = [](void*, wl_pointer*, std::uint32_t, std::uint32_t, wl_fixed_t) {}};
  if (pointer_ != nullptr) wl_pointer_destroy(pointer_);
  pointer_ = wl_seat_get_pointer(seat_);
  wl_pointer_add_listener(pointer_, &kListener, this);
}

void TitleBar::pointAt(double x) {
  const auto index = static_cast<int>(std::floor((shown_.width - x) / kTitleButtonWidth));
  hovered_.reset();
  if (hasPointer_ && index >= 0 && index < kTitleButtons) hovered_ = static_cast<Button>(index);
}

void TitleBar::press(Button button) {
  if (button == Button::Close) {
    glfwSetWindowShouldClose(window_, GLFW_TRUE);
  } else if (button == Button::Minimise) {
    glfwIconifyWindow(window_);
  } else if (glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) == GLFW_TRUE) {
    glfwRestoreWindow(window_);
  } else {
    maximise_();
  }
}

void TitleBar::update() {
  Look look{.scale = static_cast<int>(std::ceil(ImGui::GetIO().DisplayFramebufferScale.x)),
            .hovered = hovered_};
  glfwGetWindowSize(window_, &look.width, nullptr);
  glfwGetWindowFrameSize(window_, nullptr, &look.height, nullptr, nullptr);
  if (std::exchange(shown_, look) == look) return;
  // After a full screen GLFW makes a new strip, which would lie on top of an old surface.
  if (look.width == 0 || look.height == 0 || subcompositor_ == nullptr) return hide();
  show();
}

void TitleBar::draw(ImDrawList& canvas) const {
  const ImVec2 size(static_cast<float>(shown_.width), static_cast<float>(shown_.height));
  canvas.PushTexture(ImGui::GetIO().Fonts->TexRef);
  canvas.PushClipRect({0, 0}, size);
  canvas.AddRectFilled({0, 0}, size, kFrameGrey);

  ImFont* font = theme().fonts.strong;
  const char* title = glfwGetWindowTitle(window_);
  const ImVec2 extent = font->CalcTextSizeA(kBodyType, size.x, 0, title);
  canvas.AddText(font, kBodyType, ImFloor((size - extent) / 2), kTitleInk, title);

  const ImVec2 half(kTitleButtonWidth / 2.0F, size.y / 2);
  const auto centreOf = [&](Button button) {
    return ImVec2(size.x - kTitleButtonWidth * static_cast<float>(button) - half.x, half.y);
  };
  if (const auto& hovered = shown_.hovered)
    canvas.AddRectFilled(centreOf(*hovered) - half, centreOf(*hovered) + half, kHoveredGrey);
  const auto stroke = [&](Button button, ImVec2 from, ImVec2 to) {
    canvas.AddLine(centreOf(button) + from, centreOf(button) + to, kTitleInk, 1.5F);
  };
  stroke(Button::Close, {-5, -5}, {4, 4});
  stroke(Button::Close, {-5, 4}, {4, -5});
  stroke(Button::Minimise, {-5, 4}, {5, 4});
  const ImVec2 square = centreOf(Button::Maximise);
  canvas.AddRect(square - ImVec2(5, 5), square + ImVec2(5, 5), kTitleInk, 0, 0, 1.5F);
}

void TitleBar::show() {
  const auto [width, height, scale, hovered] = shown_;
  ImDrawList canvas(ImGui::GetDrawListSharedData());
  canvas._ResetForNewFrame();
  draw(canvas);
  const std::string pixels = pixelsOf(canvas, width, height, scale);

  if (surface_ == nullptr) {
    surface_ = wl_compositor_create_surface(compositor_);
    subsurface_ =
        wl_subcompositor_get_subsurface(subcompositor_, surface_, glfwGetWaylandWindow(window_));
  }
  const MemoryFile file(pixels);
  wl_shm_pool* pool =
      wl_shm_create_pool(sharedMemory_, file.descriptor(), static_cast<int>(pixels.size()));
  wl_buffer* const earlier =
      std::exchange(buffer_, wl_shm_pool_create_buffer(pool, 0, width * scale, height * scale,
                                                       4 * width * scale, WL_SHM_FORMAT_XRGB8888));
  wl_shm_pool_destroy(pool);

  // Anywhere but on a button, the pointer reaches the strip below.
  wl_region* buttons = wl_compositor_create_region(compositor_);
  constexpr int kAllButtons = kTitleButtons * kTitleButtonWidth;
  wl_region_add(buttons, width - kAllButtons, 0, kAllButtons, height);
  wl_surface_set_input_region(surface_, buttons);
  wl_region_destroy(buttons);

  wl_subsurface_set_position(subsurface_, 0, -height);
  wl_surface_set_buffer_scale(surface_, scale);
  wl_surface_set_buffer_transform(surface_, WL_OUTPUT_TRANSFORM_FLIPPED_180);
  wl_surface_attach(surface_, buffer_, 0, 0);
  wl_surface_damage(surface_, 0, 0, width, height);
  wl_surface_commit(surface_);
  if (earlier != nullptr) wl_buffer_destroy(earlier);
}

void TitleBar::hide() {
  if (surface_ == nullptr) return;
  wl_subsurface_destroy(std::exchange(subsurface_, nullptr));
  wl_surface_destroy(std::exchange(surface_, nullptr));
  wl_buffer_destroy(std::exchange(buffer_, nullptr));
}

}  // namespace warpbook::ui
