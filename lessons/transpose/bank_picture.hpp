// Where the words of two 32 x 32 tiles lie in the banks. A tile's
// pitch, the words from one row to the next, comes from the size of
// its kernel's shared memory, so the picture follows an edit.
#pragma once

#include <algorithm>

#include "kit/kit.hpp"
#include "shown.hpp"

namespace bank_picture {

constexpr int kBanks = 32;
constexpr int kSide = 32;

inline int pitchOf(size_t bytes) {
  return static_cast<int>(bytes / sizeof(float) / kSide);
}

// Reading a column takes a turn for each word in its fullest bank.
inline kit::Facts::Item costOfColumn(const char* rung, int pitch) {
  int words[kBanks] = {};
  int most = 0;
  for (int lane = 0; lane < kSide; ++lane) {
    most =
        std::max(most, ++words[(lane * pitch + kShownWarp) % kBanks]);
  }
  return {kit::say("banks.tile", rung, pitch),
          kit::say(most == 1 ? "banks.one" : "banks.many", most),
          most == 1 ? kit::Tone::Good : kit::Tone::Bad};
}

inline kit::Cells::Cell cellOf(int word, int pitch) {
  const int row = word / pitch;
  const int column = word % pitch;
  if (row >= kSide) return {.tone = kit::Tone::Gap};
  if (column >= kSide) return {.tone = kit::Tone::Idle};
  if (row != kShownWarp && column != kShownWarp) return {};
  return {
      .group = column == kShownWarp ? Read : Written,
      .hint = kit::say("banks.word", row, column, word, word % kBanks)};
}

inline void show(size_t tiledBytes, size_t paddedBytes) {
  const int left = pitchOf(tiledBytes);
  const int right = pitchOf(paddedBytes);
  const int lines = std::max(left, right) * kSide / kBanks;
  // An edit may have made a tile of quite another shape.
  if (std::min(left, right) < kSide || lines > 2 * kSide) return;

  kit::Cells map;
  map.rows.resize(lines);
  for (int line = 0; line < lines; ++line) {
    auto& cells = map.rows[line].cells;
    for (const int pitch : {left, right}) {
      if (!cells.empty()) {
        cells.push_back({.tone = kit::Tone::Gap, .width = 2});
      }
      for (int bank = 0; bank < kBanks; ++bank) {
        cells.push_back(cellOf(line * kBanks + bank, pitch));
      }
    }
  }
  map.legend = {{kit::say("banks.row", kShownWarp), Written},
                {kit::say("banks.column", kShownWarp), Read},
                {kit::say("banks.padding"), -1, kit::Tone::Idle}};
  const kit::Facts costs{
      {costOfColumn("tiled", left), costOfColumn("padded", right)}};
  kit::show({"banks", {}, {}, costs});
  kit::show({"banks", {}, kit::say("banks.caption"), map});
}

}  // namespace bank_picture
