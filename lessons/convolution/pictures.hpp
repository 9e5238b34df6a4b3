// The images of a run: whole, around one tile, and at a corner.
#pragma once

#include <algorithm>
#include <cmath>

#include "kit/kit.hpp"
#include "problem.hpp"
#include "scene.hpp"

// Room for the widest halo, and a little of what lies beyond it.
inline constexpr int kMargin = 10;

inline kit::Images::Image labelled(const kit::Phrase& label,
                                   const Image& image) {
  return kit::image(label, image.pixels, image.width);
}

// Each pixel is the mean of a square of factor x factor.
inline Image reduced(const Image& image, int factor) {
  Image small =
      Image::black(image.width / factor, image.height / factor);
  const auto area = static_cast<float>(factor * factor);
  for (int y = 0; y < small.height * factor; ++y) {
    for (int x = 0; x < small.width * factor; ++x)
      small.at(x / factor, y / factor) += image.at(x, y) / area;
  }
  return small;
}

// Black where they agree, and from grey to white where they do not.
inline Image difference(const Image& actual, const Image& expected) {
  Image wrong = Image::black(actual.width, actual.height);
  for (size_t i = 0; i < wrong.pixels.size(); ++i) {
    const float got = actual.pixels[i];
    if (kit::matches(got, expected.pixels[i], kTolerance)) continue;
    const float error = std::abs(got - expected.pixels[i]);
    wrong.pixels[i] = std::min(0.2F + 2 * error, 1.0F);
  }
  return wrong;
}

// `wrong` is null if the device's output is right.
inline void showWhole(const Image& in, const Image& out,
                      const Image* wrong) {
  const int factor = (in.width + 383) / 384;
  kit::Images images{
      {labelled(kit::say("label.in"), reduced(in, factor)),
       labelled(kit::say("label.out"), reduced(out, factor))}};
  if (wrong != nullptr) {
    images.images.push_back(
        labelled(kit::say("label.wrong"), reduced(*wrong, factor)));
  }
  kit::show({"image",
             {},
             kit::say(factor > 1 ? "image.reduced" : "image.whole",
                      in.width, in.height, factor),
             images});
}

// The tile that holds the lighthouse's lamp.
inline void showTile(const Image& in, const Image& out,
                     const Image* wrong, const Blur& blur) {
  const double tiles = in.width / scene::kWidth / blur.tile;
  const int blockX = static_cast<int>(scene::kLampX * tiles);
  const int blockY = static_cast<int>(scene::kLampY * tiles);
  const auto around = [&](const char* label, const Image& image,
                          const std::string& border) {
    const int side = blur.tile + 2 * kMargin;
    kit::Images::Image part =
        labelled(kit::say(label),
                 cut(image, blockX * blur.tile - kMargin,
                     blockY * blur.tile - kMargin, side, side, border));
    part.frames.push_back({kMargin, kMargin, blur.tile, blur.tile, 0});
    return part;
  };
  kit::Images images{{around("label.in", in, blur.border),
                      around("label.out", out, "zero")}};
  if (wrong != nullptr)
    images.images.push_back(around("label.wrong", *wrong, "zero"));

  const int corner = kMargin - blur.radius;
  const int side = blur.tile + 2 * blur.radius;
  images.images[0].frames.push_back({corner, corner, side, side, 1});
  const bool ragged = (blockX + 1) * blur.tile > in.width;
  kit::show({"tile",
             {},
             kit::say(ragged ? "tile.ragged" : "tile.caption", blockX,
                      blockY, blur.tile, side),
             images});
}

// The bottom right corner, and what the kernel is to see beyond it.
inline void showBorder(const Image& in, const Image& out,
                       const Blur& blur) {
  const auto corner = [&](const char* label, const Image& image,
                          int beyond) {
    const int width = std::min(image.width + beyond, 128);
    const int height = std::min(image.height + beyond, 96);
    const int left = image.width + beyond - width;
    const int top = image.height + beyond - height;
    kit::Images::Image part =
        labelled(kit::say(label),
                 cut(image, left, top, width, height, blur.border));
    if (beyond > 0)
      part.frames.push_back(
          {-left, -top, image.width, image.height, 1});
    return part;
  };
  const kit::Images images{{corner("label.extended", in, blur.radius),
                            corner("label.out", out, 0)}};
  kit::show({"border", {}, kit::say("border." + blur.border), images});
}

// `dot` is the device's blur of one white pixel, at (at, at).
inline void showWeights(const Blur& blur, const Image& dot, int at) {
  const int side = blur.weights.width;
  const auto around = [&](const char* label, const Image& image,
                          int centre) {
    constexpr int kReach = kMargin - 1;
    Image part = cut(image, centre - kReach, centre - kReach,
                     2 * kReach + 1, 2 * kReach + 1, "zero");
    float largest = 1e-9F;  // an edited kernel may leave all black
    for (const float pixel : part.pixels)
      largest = std::fmax(largest, pixel);
    for (float& pixel : part.pixels)
      pixel /= largest;
    kit::Images::Image shown = labelled(
        kit::say(label, std::round(1e4 * largest) / 1e4), part);
    const int corner = kReach - blur.radius;
    shown.frames.push_back({corner, corner, side, side, 1});
    return shown;
  };
  const kit::Images images{
      {around("label.weights", blur.weights, blur.radius),
       around("label.dot", dot, at)}};
  kit::show({"weights", {}, kit::say("weights.caption", side), images});
}
