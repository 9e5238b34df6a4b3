#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/numbers.hpp"
#include "ui/draw/frame_trace.hpp"
#include "ui/figures/figures.hpp"
#include "ui/platform/textures.hpp"

namespace warpbook::ui {
namespace {

using Image = report::Images::Image;

constexpr float kImageLabelHeight = 19;
constexpr float kImageGap = 8;
constexpr int kLongestImageSide = 1024;  // which every OpenGL can hold

bool fitsATexture(const Image& image) {
  return image.height() > 0 && std::max(image.width, image.height()) <= kLongestImageSide;
}

std::optional<unsigned> greyAt(const Image& image, std::size_t index) {
  const char* const digits = &image.pixels[2 * index];
  unsigned grey = 0;
  if (std::from_chars(digits, digits + 2, grey, 16).ptr != digits + 2) return std::nullopt;
  return grey;
}

// Each image has an equal share of the width.
float slotWidth(const report::Images& images, float width) {
  const auto count = static_cast<float>(std::max<std::size_t>(images.images.size(), 1));
  return std::floor((width + px(kImageGap)) / count) - px(kImageGap);
}

ImVec2 extentOf(const Image& image) {
  return {static_cast<float>(image.width), static_cast<float>(image.height())};
}

// What the widest and the tallest need. All are drawn at one scale.
ImVec2 largestExtent(const report::Images& images) {
  ImVec2 largest(1, 1);
  for (const Image& image : images.images) {
    if (!fitsATexture(image)) continue;
    largest = {std::max(largest.x, extentOf(image).x), std::max(largest.y, extentOf(image).y)};
  }
  return largest;
}

void drawImage(const Image& image, ImVec2 corner, float zoom, const Strings& say) {
  const Box box{corner, extentOf(image) * zoom};
  std::vector<ImU32> pixels(static_cast<std::size_t>(image.width) * image.height());
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    const std::optional<unsigned> grey = greyAt(image, index);
    pixels[index] = grey ? IM_COL32(*grey, *grey, *grey, 255) : colours().bad;
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(textureOf(pixels, image.width), box.corner, box.end());
  box.outline(colours().line);

  list.PushClipRect(box.corner, box.end(), true);
  for (const report::Images::Frame& frame : image.frames) {
    const auto at = [&](int x, int y) {
      return box.corner + ImVec2(static_cast<float>(x), static_cast<float>(y)) * zoom;
    };
    const ImVec2 end = at(frame.left + frame.width, frame.top + frame.height);
    // A dark edge keeps it in sight on any grey.
    list.AddRect(at(frame.left, frame.top), end, kInkOnGroups, 0, 0, px(4));
    list.AddRect(at(frame.left, frame.top), end, colours().group(frame.group), 0, 0, px(2));
  }
  list.PopClipRect();

  if (!box.hovered()) return;
  const ImVec2 pointed = (ImGui::GetMousePos() - box.corner) / zoom;
  const int column = std::clamp(static_cast<int>(pointed.x), 0, image.width - 1);
  const int row = std::clamp(static_cast<int>(pointed.y), 0, image.height() - 1);
  const auto grey = greyAt(image, static_cast<std::size_t>(row) * image.width + column);
  tooltip(say("image.pixel", grouped(column), grouped(row),
              grey ? significant(*grey / 255.0, 2) : say("image.no_value")));
}

}  // namespace

Heights measure(const report::Images& images, float width, const Strings&) {
  const ImVec2 largest = largestExtent(images);
  const float tallest = slotWidth(images, width) * largest.y / largest.x;
  return {px(kImageLabelHeight) + std::min(px(110), tallest),
          px(kImageLabelHeight) + std::min(px(900), tallest)};
}

void draw(const report::Images& images, Box box, const Strings& say) {
  const float width = slotWidth(images, box.size.x);
  const ImVec2 zooms = ImVec2(width, box.size.y - px(kImageLabelHeight)) / largestExtent(images);
  trace::state("images", std::to_string(std::ranges::count_if(images.images, fitsATexture)));
  for (const Image& image : images.images) {
    Box slot = box.cutLeft(width, px(kImageGap));
    const Box label = slot.cutTop(px(kImageLabelHeight));
    strong(kSmallType).drawIn(label.corner, label.size, say(image.label));
    if (fitsATexture(image)) {
      drawImage(image, slot.corner, std::min(zooms.x, zooms.y), say);
    } else {
      Paragraph(marked(say("image.bad_size", grouped(kLongestImageSide))), muted(), width)
          .draw(slot.corner);
    }
  }
}

}  // namespace warpbook::ui
