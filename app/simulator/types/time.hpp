// The units of simulated time, and the parts of the card that spend it.
#pragma once

#include <cstdint>

namespace warpbook::simulator {

// Time is kept in whole numbers, so that a duration does not depend on when it starts.
using Nanoseconds = std::uint64_t;
using Ticks = std::uint64_t;
inline constexpr Ticks kTicksPerCycle = 256;

// The part of the card that an instruction keeps busy, for the time model.
enum class Unit : std::uint8_t {
  Arithmetic,
  Slow,
  Clock,
  Shared,
  Global,
  Branch,
  Barrier,
  Texture
};
inline constexpr int kUnits = 8;

}  // namespace warpbook::simulator
