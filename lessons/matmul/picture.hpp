// A, B and the device's C, with what one block reads and writes.
#pragma once

#include <algorithm>
#include <vector>

#include "kit/kit.hpp"
#include "problem.hpp"

// How a rung shares out C.
struct Tiling {
  int rows;  // of a block's tile
  int columns;
  int depth;  // of a step through shared memory; 0 if there is none

  // A warp's elements lie in evenly spaced bands of this size.
  int bands;
  int bandRows;
  int bandColumns;
};

class BlockPicture {
 public:
  // It follows a block near the middle of C.
  BlockPicture(const Problem& problem, const Tiling& tiling)
      : problem_(problem),
        sizes_(problem.sizes),
        tiling_(tiling),
        top_(sizes_.rows / 2 / tiling.rows * tiling.rows),
        left_(sizes_.columns / 2 / tiling.columns * tiling.columns),
        height_(std::min(tiling.rows, sizes_.rows - top_)),
        width_(std::min(tiling.columns, sizes_.columns - left_)),
        every_(1 + std::max(sizes_.rows, sizes_.columns) / kSideLimit) {
  }

  void show(const Matrix& c) const {
    const char* caption =
        tiling_.depth > 0 ? "strips.in_steps" : "strips.direct";
    kit::show({"strips", {}, {}, facts()});
    kit::show({"strips", {}, kit::say(caption), images(c)});
  }

 private:
  using Frame = kit::Images::Frame;
  using Image = kit::Images::Image;
  static constexpr int kSideLimit = 300;  // pixels
  static constexpr int kBlockColour = 0;
  static constexpr int kStepColour = 1;
  static constexpr int kWarpColour = 2;

  static int tilesFor(int count, int each) {
    return (count + each - 1) / each;
  }

  kit::Facts facts() const {
    // Without shared memory, every product loads both its factors.
    const int products = height_ * width_ * sizes_.inner;
    const int loads = tiling_.depth > 0
                          ? (height_ + width_) * sizes_.inner
                          : 2 * products;
    const int blocks = tilesFor(sizes_.rows, tiling_.rows) *
                       tilesFor(sizes_.columns, tiling_.columns);
    const double filled = 100.0 * sizes_.rows * sizes_.columns /
                          blocks / tiling_.rows / tiling_.columns;
    return {{
        {kit::say("fact.products"), kit::text(products)},
        {kit::say("fact.loads"), kit::text(loads)},
        {kit::say("fact.uses"),
         kit::text(std::lround(2.0 * products / loads))},
        {kit::say("fact.blocks"),
         kit::say("fact.filled", blocks, std::lround(filled))},
    }};
  }

  // From elements to pixels, of which it gets at least one.
  Frame frame(int top, int left, int height, int width,
              int colour) const {
    return {left / every_, top / every_, tilesFor(width, every_),
            tilesFor(height, every_), colour};
  }

  // One element in `every_` each way. 0 is drawn as middle grey.
  Image draw(const char* name, const Matrix& matrix,
             float white) const {
    std::vector<float> greys;
    for (int row = 0; row < matrix.rows; row += every_) {
      for (int column = 0; column < matrix.columns; column += every_)
        greys.push_back(0.5F + 0.5F * matrix.row(row)[column] / white);
    }
    return kit::image(
        kit::say("strips.matrix", name, matrix.rows, matrix.columns),
        greys, tilesFor(matrix.columns, every_));
  }

  kit::Images images(const Matrix& result) const {
    const int inner = sizes_.inner;
    Image a = draw("A", problem_.a, kLargest);
    Image b = draw("B", problem_.b, kLargest);
    Image c = draw("C", result,
                   kStripe * kStripe * static_cast<float>(inner));
    a.frames = {frame(top_, 0, height_, inner, kBlockColour)};
    b.frames = {frame(0, left_, inner, width_, kBlockColour)};
    c.frames = {frame(top_, left_, height_, width_, kBlockColour)};

    if (const int depth = tiling_.depth; depth > 0) {
      const int start = inner / 4 / depth * depth;
      a.frames.push_back(
          frame(top_, start, height_, depth, kStepColour));
      b.frames.push_back(
          frame(start, left_, depth, width_, kStepColour));
    }
    for (int band = 0; band < tiling_.bands; ++band) {
      const int top = top_ + band * tiling_.rows / tiling_.bands;
      c.frames.push_back(frame(top, left_, tiling_.bandRows,
                               tiling_.bandColumns, kWarpColour));
    }
    return {{a, b, c}};
  }

  const Problem& problem_;
  Sizes sizes_;
  Tiling tiling_;
  int top_;
  int left_;
  int height_;
  int width_;
  int every_;
};
