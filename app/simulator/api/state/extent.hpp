// The bytes that a copy or a fill reads or writes, in one, two or three dimensions.
#pragma once

#include "simulator/api/state/device.hpp"

namespace warpbook::simulator {

// As on a real card, an address itself tells which memory it is in. But one that the caller says
// is on the device must be.
enum class Side { Any, Host, Device };

struct End {
  const void* address = nullptr;
  Side side = Side::Any;
  std::size_t pitch = 0;         // from one row to the next; 0 where there is but one
  std::size_t rowsPerSlice = 0;  // 0 where there is but one slice

  // Further on by that many bytes, rows and slices.
  [[nodiscard]] End at(std::size_t x, std::size_t y, std::size_t z) const {
    const std::size_t offset = x + pitch * (y + rowsPerSlice * z);
    return {toPointer(toAddress(address) + offset), side, pitch, rowsPerSlice};
  }
};

struct Extent {
  std::size_t width = 0;  // in bytes
  std::size_t height = 1;
  std::size_t depth = 1;

  [[nodiscard]] std::size_t bytes() const { return width * height * depth; }
};

// `visit` is given a function that gives the row's address at either end.
template <class Visit>
void forEachRow(Extent extent, Visit visit) {
  for (std::size_t z = 0; z < extent.depth; ++z) {
    for (std::size_t y = 0; y < extent.height; ++y) {
      visit([=](End end) { return toAddress(end.at(0, y, z).address); });
    }
  }
}

}  // namespace warpbook::simulator
