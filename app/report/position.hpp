// The place of the n-th thread of a block, or block of a grid: x changes fastest.
#pragma once

#include <string>

#include "report/events.hpp"

namespace warpbook::report {

inline Dimensions positionOf(std::uint64_t index, const Dimensions& size) {
  return {static_cast<std::uint32_t>(index % size[0]),
          static_cast<std::uint32_t>(index / size[0] % size[1]),
          static_cast<std::uint32_t>(index / size[0] / size[1])};
}

// "5" in a launch of one dimension, "(5, 2)" in two.
inline std::string positionText(std::uint64_t index, const Dimensions& size) {
  const Dimensions position = positionOf(index, size);
  std::string text = std::to_string(position[0]);
  if (size[1] == 1 && size[2] == 1) return text;
  text += ", " + std::to_string(position[1]);
  if (size[2] > 1) text += ", " + std::to_string(position[2]);
  return "(" + text + ")";
}

}  // namespace warpbook::report
