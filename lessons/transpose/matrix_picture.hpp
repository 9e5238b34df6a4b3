// The input beside what the device returned, with the share of one
// block and of one of its warps outlined in both.
#pragma once

#include <algorithm>
#include <vector>

#include "kit/kit.hpp"
#include "problem.hpp"
#include "shown.hpp"

// How a rung shares out the input.
struct Share {
  int width = 0;  // of a block's part
  int height = 0;
  int warpRows = 1;     // in a warp's request, each of 32 floats
  bool staged = false;  // in shared memory
};

namespace matrix_picture {

using Frame = kit::Images::Frame;

inline Frame turned(const Frame& frame, Colour colour) {
  return {frame.top, frame.left, frame.height, frame.width, colour};
}

// Of a large window, only every so many rows and columns are kept.
inline kit::Images::Image view(const kit::Phrase& label,
                               const std::vector<float>& matrix,
                               size_t columns, const Frame& window,
                               std::vector<Frame> frames) {
  constexpr int kLongest = 256;
  const int step =
      (std::max(window.width, window.height) - 1) / kLongest + 1;
  const auto reduced = [&](int size) { return (size - 1) / step + 1; };
  std::vector<float> pixels;
  for (int y = 0; y < window.height; y += step) {
    const size_t first = (window.top + y) * columns + window.left;
    for (int x = 0; x < window.width; x += step) {
      pixels.push_back(matrix[first + x]);
    }
  }
  // A reduced block is a speck, so its outline keeps some distance.
  const int room = step > 1 ? 4 : 0;
  for (Frame& frame : frames) {
    frame = {(frame.left - window.left) / step - room,
             (frame.top - window.top) / step - room,
             reduced(frame.width) + 2 * room,
             reduced(frame.height) + 2 * room, frame.group};
  }
  auto image = kit::image(label, pixels, reduced(window.width));
  image.frames = frames;
  return image;
}

inline void show(const Problem& problem,
                 const std::vector<float>& output, const Share& share) {
  const int rows = problem.rows;
  const int columns = problem.columns;
  // A block at the right edge, where a tile may stick out.
  const int top = rows / 4 / share.height * share.height;
  const int left = (columns - 1) / share.width * share.width;
  const Frame from{left, top, share.width, share.height, Block};
  const Frame to = turned(from, Block);

  const Frame all{0, 0, columns, rows};
  const kit::Images whole{
      {view(kit::say("matrix.input", rows, columns), problem.values,
            columns, all, {from}),
       view(kit::say("matrix.output", columns, rows), output, rows,
            turned(all, Block), {to})}};
  kit::show({"matrix", {}, kit::say("matrix.caption"), whole});

  const int down = kShownWarp * share.warpRows;
  const Frame read{left, top + down, 32, share.warpRows, Read};
  const Frame written = share.staged ? Frame{top, left + down, 32,
                                             share.warpRows, Written}
                                     : turned(read, Written);
  constexpr int kMargin = 3;
  const int side = share.width + 2 * kMargin;
  Frame near{std::max(left - kMargin, 0), std::max(top - kMargin, 0)};
  near.width = std::min(side, columns - near.left);
  near.height = std::min(side, rows - near.top);
  const kit::Images close{
      {view(kit::say("block.reads", kShownWarp), problem.values,
            columns, near, {from, read}),
       view(kit::say("block.writes", kShownWarp), output, rows,
            turned(near, Block), {to, written})}};
  const kit::Phrase caption =
      kit::say("block.caption", std::min(share.height, rows - top),
               std::min(share.width, columns - left));
  kit::show({"block", {}, caption, close});
}

}  // namespace matrix_picture
