// What loops over a whole row of registers need, to be compiled to vector instructions.
#pragma once

#include "simulator/machine/warp.hpp"

// Compiles a function twice, and the loader picks the AVX2 one where the processor has it.
// Clang cannot do that with templates.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define WARPBOOK_VECTORISED [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define WARPBOOK_VECTORISED
#endif

// Before a loop over lanes, none of which reads what another writes.
#ifdef __clang__
#define WARPBOOK_LANES_ARE_APART
#else
#define WARPBOOK_LANES_ARE_APART _Pragma("GCC ivdep")
#endif

namespace warpbook::simulator {

// Loops look a lane's bit up here, which vectorises better than a shift.
inline constexpr Row<LaneMask> kLaneBits = [] {
  Row<LaneMask> bits{};
  for (int lane = 0; lane < kLanes; ++lane) {
    bits[lane] = LaneMask{1} << lane;
  }
  return bits;
}();

template <class T>
void writeRow(const Warp& warp, Operand operand, const Row<T>& values, LaneMask lanes) {
  Row<T>& row = warp.row<T>(operand);
  if (lanes == kAllLanes) {
    // Not one assignment: that copies in narrower pieces, which the next wide read must wait for.
    for (int lane = 0; lane < kLanes; ++lane) {
      row[lane] = values[lane];
    }
    return;
  }
  for (int lane = 0; lane < kLanes; ++lane) {
    const T kept = row[lane];
    const T computed = values[lane];
    row[lane] = (lanes & kLaneBits[lane]) != 0 ? computed : kept;
  }
}

// Sets the lanes of a row to what `valueOf` gives for each. That may read the same lane of the row.
template <class T, class ValueOf>
void computeRow(const Warp& warp, Operand operand, LaneMask lanes, const ValueOf& valueOf) {
  Row<T> partial;
  Row<T>& values = lanes == kAllLanes ? warp.row<T>(operand) : partial;
  WARPBOOK_LANES_ARE_APART
  for (int lane = 0; lane < kLanes; ++lane) {
    values[lane] = valueOf(lane);
  }
  if (lanes != kAllLanes) writeRow(warp, operand, partial, lanes);
}

}  // namespace warpbook::simulator
