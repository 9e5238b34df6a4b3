// The host's side of the problem: the input, and the CPU's answer.
#pragma once

#include <algorithm>
#include <vector>

#include "kit/kit.hpp"

using Values = std::vector<unsigned>;

// The input repeats after this many, so the CPU has little to
// scramble. It is a prime, so a misplaced chunk still shows.
inline constexpr unsigned kPeriod = 4093;

inline Values makePeriod() {
  Values period;
  for (const float value : kit::randomFloats(kPeriod, 1, 1e4F, 1)) {
    period.push_back(static_cast<unsigned>(value));
  }
  return period;
}

inline void repeatInto(unsigned* to, unsigned n, const Values& period) {
  for (unsigned i = 0; i < n; i += kPeriod) {
    std::copy_n(period.data(), std::min(kPeriod, n - i), to + i);
  }
}

inline Values expectedOutput(unsigned n, int work) {
  Values period = makePeriod();
  for (unsigned& value : period) {
    for (int turn = 0; turn < work; ++turn) {
      value = (value ^ (value >> 15)) * 2654435761U;
    }
  }
  Values expected(n);
  repeatInto(expected.data(), n, period);
  return expected;
}
