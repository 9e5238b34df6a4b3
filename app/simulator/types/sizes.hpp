// The size of a warp, and arithmetic on sizes.
#pragma once

#include <cstdint>

#include "report/events.hpp"

namespace warpbook::simulator {

inline constexpr int kLanes = 32;

inline std::uint64_t roundUp(std::uint64_t value, std::uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

inline std::uint64_t volume(const report::Dimensions& size) {
  return std::uint64_t{size[0]} * size[1] * size[2];
}

}  // namespace warpbook::simulator
